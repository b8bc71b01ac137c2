tickwork_module(import_image USES content core texture_asset)
