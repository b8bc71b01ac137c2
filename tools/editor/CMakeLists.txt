tickwork_module(editor
  USES core editor_core host json
  PRIVATE_USES child_process content desktop_fonts editor_debugger editor_panels editor_shell
               editor_viewport files importers platform plugins render ui workspace
  TEST_USES cook editor_shell files plugins ui_driver
  BENCH_USES editor_shell files ui_driver)
tickwork_program(tickwork-editor SOURCES main.cpp USES editor)

if(TARGET editor_test)
  # As a user's are built, but into this folder.
  include(${CMAKE_CURRENT_SOURCE_DIR}/../plugins/cmake/Plugin.cmake)
  function(_editor_test_plugin name source)
    tickwork_plugin(${name} PROJECT ${CMAKE_CURRENT_BINARY_DIR} SOURCES ${source})
    target_include_directories(${name} PRIVATE
                               $<TARGET_PROPERTY:tickwork_plugins,TICKWORK_PLUGIN_HEADERS>)
    target_compile_options(${name} PRIVATE ${TICKWORK_WARNINGS})
    target_compile_definitions(${name} PRIVATE ${ARGN})
    add_dependencies(${name} tickwork_plugins)
    add_dependencies(editor_test ${name})
  endfunction()
  _editor_test_plugin(tables ../plugins/example/table.cpp)
  _editor_test_plugin(spawn_tables ../plugins/example/spawn_tables.cpp)
  _editor_test_plugin(trap_old test/planted/trap.cpp TRAP_NAME="old" TRAP_DEPENDS="" TRAP_OF_ANOTHER_SDK)
  _editor_test_plugin(trap_hen test/planted/trap.cpp TRAP_NAME="hen" TRAP_DEPENDS="egg")
  _editor_test_plugin(trap_egg test/planted/trap.cpp TRAP_NAME="egg" TRAP_DEPENDS="hen")
  _editor_test_plugin(trap_heir test/planted/trap.cpp TRAP_NAME="heir" TRAP_DEPENDS="old")
  add_dependencies(editor_test tickwork-cook)
endif()
if(TARGET editor_bench)
  add_dependencies(editor_bench tickwork-cook)
endif()
