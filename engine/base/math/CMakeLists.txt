tickwork_module(math USES core)
