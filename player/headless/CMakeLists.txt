tickwork_module(player_headless PRIVATE_USES player_core)

if(TICKWORK_TESTS AND TICKWORK_VIEW)
  # For tests/test_player.py.
  tickwork_game(planted ${TICKWORK_SOURCE_DIR}/tests/games/planted)
endif()
