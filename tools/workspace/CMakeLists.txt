tickwork_module(workspace USES core files json
                PRIVATE_USES actions cook hash importer importers project state)
