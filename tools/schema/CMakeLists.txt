tickwork_module(schema USES content json PRIVATE_USES state TEST_USES state)
