tickwork_module(player_core USES timeline)
