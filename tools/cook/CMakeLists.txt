find_package(ZLIB REQUIRED)
tickwork_module(
  cook
  USES core files host importer
  PRIVATE_USES child_process hash importers json pack project
  LINKS Threads::Threads
  TEST_USES importers pack
  TEST_LINKS ZLIB::ZLIB
  BENCH_USES child_process importers sdk
  BENCH_LINKS ZLIB::ZLIB)
tickwork_program(tickwork-cook SOURCES main.cpp USES child_process cook importers pack)

if(TARGET cook_test)
  tickwork_program(cook_test_worker SOURCES test/support/worker.cpp USES cook importers pack)
  add_dependencies(cook_test cook_test_worker)
endif()
if(TARGET cook_bench)
  add_dependencies(cook_bench tickwork tickwork-cook)
endif()
