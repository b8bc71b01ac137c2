tickwork_module(sdk USES core host PRIVATE_USES child_process files json TEST_USES files)
