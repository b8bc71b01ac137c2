if(NOT TICKWORK_VIEW)
  return()
endif()

tickwork_module(
  window
  USES player_core
  PRIVATE_USES files game_view platform render
  TEST_USES game_view gameplay project render)
