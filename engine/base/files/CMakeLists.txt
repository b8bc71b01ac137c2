tickwork_module(files USES core)
