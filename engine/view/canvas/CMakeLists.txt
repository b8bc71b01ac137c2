tickwork_module(canvas USES content math text PRIVATE_USES texture_asset PRIVATE_LINKS stb::stb)
