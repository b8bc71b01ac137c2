tickwork_module(effects USES entity PRIVATE_USES sound_asset)
