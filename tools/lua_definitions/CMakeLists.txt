tickwork_module(lua_definitions USES json PRIVATE_USES core)
