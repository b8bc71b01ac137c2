add_subdirectory(library)
tickwork_module(lua USES process entity model PRIVATE_USES script_asset TEST_USES heap_guard
                PRIVATE_LINKS tickwork::lua_interpreter TEST_LINKS tickwork::lua_interpreter
                BENCH_LINKS Lua::Lua)
if(TARGET lua_bench)
  target_sources(lua_bench PRIVATE ../gameplay/bench/lua_crowd.cpp)
endif()
