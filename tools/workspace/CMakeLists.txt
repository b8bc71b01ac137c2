tickwork_module(workspace USES core files json
                PRIVATE_USES actions cook hash host importer importers project state)
