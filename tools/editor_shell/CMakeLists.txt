tickwork_module(editor_shell
  USES editor_core ui
  PRIVATE_USES child_process editor_widgets files host sdk ui_desktop workspace
  TEST_USES files ui_driver workspace)
