tickwork_module(build USES child_process core files sdk PRIVATE_USES hash)
