tickwork_module(
  editor_debugger
  USES editor_play
  PRIVATE_USES files hash state transport ui ui_desktop
  TEST_USES child_process files ui_desktop ui_driver)

if(TARGET editor_debugger_test)
  target_include_directories(editor_debugger_test PRIVATE ../player_link/test)
  add_dependencies(editor_debugger_test duel_headless duel_content)
endif()
