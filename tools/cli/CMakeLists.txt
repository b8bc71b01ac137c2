tickwork_module(cli USES build core files json project)
tickwork_program(tickwork SOURCES main.cpp USES cli)
set_source_files_properties(src/cli.cpp PROPERTIES COMPILE_DEFINITIONS
                            TICKWORK_VERSION="${PROJECT_VERSION}")
