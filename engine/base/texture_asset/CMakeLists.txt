tickwork_module(texture_asset USES content core hash)
