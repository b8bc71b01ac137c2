tickwork_module(platform USES actions PRIVATE_LINKS SDL3::SDL3 TEST_LINKS SDL3::SDL3)
