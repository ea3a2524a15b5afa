edited = true
