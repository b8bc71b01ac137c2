tickwork_module(player_core USES net timeline PRIVATE_USES entity gameplay math model process pack
                TEST_USES gameplay)
