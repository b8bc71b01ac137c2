find_path(NLOHMANN_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)

tickwork_module(json USES core PRIVATE_USES hash)
target_include_directories(tickwork_json SYSTEM PRIVATE ${NLOHMANN_JSON_INCLUDE_DIR})
