tickwork_module(schema_exporter PRIVATE_USES files json project state TEST_USES content json state)
