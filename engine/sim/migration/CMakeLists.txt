tickwork_module(migration USES state json)
