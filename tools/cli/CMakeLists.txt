tickwork_module(cli USES build core files json project PRIVATE_USES render)
tickwork_program(tickwork SOURCES main.cpp USES cli)
set_source_files_properties(src/cli.cpp PROPERTIES COMPILE_DEFINITIONS
                            TICKWORK_VERSION="${PROJECT_VERSION}")
if(TARGET cli_test)
  # Its tests run the real program, which builds a game against the engine's libraries.
  add_dependencies(cli_test sdk)
endif()
