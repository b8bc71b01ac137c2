tickwork_module(canvas USES content math text PRIVATE_USES texture_asset TEST_USES desktop_fonts)
