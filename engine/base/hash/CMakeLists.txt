find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tickwork_module(hash USES core)
target_include_directories(tickwork_hash SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
