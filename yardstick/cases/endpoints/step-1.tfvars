edit = 1
