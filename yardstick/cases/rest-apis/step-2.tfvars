edited = false
