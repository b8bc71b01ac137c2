tickwork_module(hash USES core PRIVATE_LINKS xxHash::headers)
