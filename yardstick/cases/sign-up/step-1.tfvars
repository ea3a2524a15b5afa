edited    = true
protected = false
