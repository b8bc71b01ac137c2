tickwork_module(channel USES json)
