tickwork_module(import_script USES importer PRIVATE_USES lua script_asset)
