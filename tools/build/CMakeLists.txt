find_package(Zip REQUIRED)
tickwork_module(build USES child_process core files host PRIVATE_USES cook hash json lua_definitions project sdk
                PRIVATE_LINKS Zip::Zip TEST_USES cook hash json sdk
                BENCH_USES sdk)
if(TARGET build_test)
  add_dependencies(build_test tickwork tickwork-cook)
endif()
if(TARGET build_bench)
  add_dependencies(build_bench sdk)
endif()
