tickwork_module(player_link USES json PRIVATE_USES channel child_process TEST_USES child_process files)

if(TARGET player_link_test)
  tickwork_game(duel ${TICKWORK_SOURCE_DIR}/tests/games/duel)
  set_target_properties(duel PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(player_link_test duel_headless duel_content)
endif()
