tickwork_module(workspace USES core files json PRIVATE_USES cook hash importer importers project state)
