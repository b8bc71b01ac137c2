tickwork_module(json USES core PRIVATE_USES hash PRIVATE_LINKS nlohmann_json::nlohmann_json)
