tickwork_module(import_data USES importer PRIVATE_USES content files pack project ui_binding)
