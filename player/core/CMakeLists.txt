tickwork_module(player_core USES net timeline PRIVATE_USES channel edit_mode entity gameplay inspection math model model_server process pack
                TEST_USES gameplay)
