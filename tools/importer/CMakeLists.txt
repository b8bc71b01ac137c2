tickwork_module(importer USES core json PRIVATE_USES files hash)
