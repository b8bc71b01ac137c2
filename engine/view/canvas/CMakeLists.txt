tickwork_module(canvas USES content math PRIVATE_LINKS stb::stb)
