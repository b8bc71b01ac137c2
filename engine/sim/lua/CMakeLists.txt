tickwork_module(lua USES process entity model)
