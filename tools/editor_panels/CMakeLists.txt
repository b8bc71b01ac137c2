tickwork_module(editor_panels
  USES editor_core
  PRIVATE_USES editor_assets editor_inspector editor_reports editor_tree
  TEST_USES authoring child_process files ui_desktop ui_driver workspace)
if(TARGET editor_panels_test)
  # One test builds a real game, from the editor and through the real program.
  add_dependencies(editor_panels_test engine tickwork tickwork-cook)
endif()
