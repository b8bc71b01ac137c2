tickwork_module(input USES core)
