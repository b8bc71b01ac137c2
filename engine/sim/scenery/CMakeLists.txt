tickwork_module(scenery USES entity PRIVATE_USES model_asset texture_asset)
