tickwork_module(model_server USES files model transport PRIVATE_USES encoding migration
                TEST_USES migration)
