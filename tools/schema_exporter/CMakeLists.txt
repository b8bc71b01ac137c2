# Holds main(). Linked with a game, it is the program <game>_schema.
tickwork_module(schema_exporter PRIVATE_USES project schema script_asset script_host state)
