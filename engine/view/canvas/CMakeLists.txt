tickwork_module(canvas USES content math PRIVATE_USES texture_asset PRIVATE_LINKS stb::stb)
