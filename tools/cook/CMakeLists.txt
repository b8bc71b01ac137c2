tickwork_module(cook USES core files)
