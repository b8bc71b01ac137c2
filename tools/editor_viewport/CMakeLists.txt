tickwork_module(
  editor_viewport
  USES editor_core
  PRIVATE_USES build editor_content editor_stage player_link ui ui_desktop
  TEST_USES editor_content render ui ui_driver)

if(TARGET editor_viewport_test)
  tickwork_program(edit_mode_test_player SOURCES test/game/game.cpp USES gameplay heap_guard physics_2d player_core)
  tickwork_link_simulation_whole(edit_mode_test_player)
  add_dependencies(editor_viewport_test edit_mode_test_player tickwork-cook)
endif()
