tickwork_module(script_host USES content PRIVATE_USES script_asset state)
