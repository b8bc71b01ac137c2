if(NOT TICKWORK_VIEW)
  return()
endif()

tickwork_module(
  window
  USES player_core
  PRIVATE_USES files game_view inspection map_view particle_view physics platform render
  TEST_USES game_view map_view pack render
  TEST_LINKS X11
  BENCH_USES game_view render)

if(TICKWORK_DEVELOPMENT)
  target_link_libraries(tickwork_window PUBLIC tickwork::debug_overlay)
endif()

if(TARGET window_test)
  tickwork_program(walker_player SOURCES test/walker_game.cpp USES player game_view)
  tickwork_content(walker_player ${CMAKE_CURRENT_SOURCE_DIR}/test/walker walker_player)
  add_dependencies(window_test walker_player)
  if(TICKWORK_TOOLS)
    target_link_libraries(window_test PRIVATE tickwork::cook tickwork::import_image)
  endif()
  # It stays apart from the tests, because Xlib's macros clash with GoogleTest's names.
  target_sources(window_test PRIVATE test/support/virtual_desktop.cpp)
  set_source_files_properties(test/support/virtual_desktop.cpp
                              PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
