tickwork_module(schema USES content json PRIVATE_USES process state TEST_USES reactive)
