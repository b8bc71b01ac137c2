std = "lua54"
read_globals = { "tw" }
max_line_length = 100
self = false -- A hook written with a colon need not use its process.
