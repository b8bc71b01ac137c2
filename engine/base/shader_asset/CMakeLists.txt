tickwork_module(shader_asset USES core hash)
