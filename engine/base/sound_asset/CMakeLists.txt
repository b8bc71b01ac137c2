tickwork_module(sound_asset USES core hash)
