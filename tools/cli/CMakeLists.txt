tickwork_module(cli USES build cook core files host json project PRIVATE_USES authoring mcp workspace preview render sdk)
tickwork_program(tickwork SOURCES main.cpp USES cli)
set_source_files_properties(src/cli.cpp PROPERTIES COMPILE_DEFINITIONS
                            TICKWORK_VERSION="${PROJECT_VERSION}")
if(TARGET cli_test)
  # Its tests run the real program, which builds a game against the engine's libraries.
  add_dependencies(cli_test sdk)

  # Never built here: it gives clang-tidy and editors the flags of that game's source.
  add_library(cli_test_game OBJECT EXCLUDE_FROM_ALL test/game/src/game.cpp)
  target_link_libraries(cli_test_game PRIVATE tickwork::gameplay)
  tickwork_project_keys(cli_test_game ${CMAKE_CURRENT_SOURCE_DIR}/test/game)
endif()
