tickwork_module(script_asset USES core hash PRIVATE_USES json)
