tickwork_module(
  ui_desktop
  USES ui
  PRIVATE_USES files
  TEST_USES files ui_driver)
