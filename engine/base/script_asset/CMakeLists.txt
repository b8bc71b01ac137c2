tickwork_module(script_asset USES core hash)
