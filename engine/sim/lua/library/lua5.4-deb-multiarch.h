// Debian's luaconf.h includes this for its module paths, which are not used here.
