tickwork_module(player_core USES net timeline
                PRIVATE_USES channel edit_mode entity gameplay inspection math model model_server
                             process pack script_asset script_host
                TEST_USES gameplay)
