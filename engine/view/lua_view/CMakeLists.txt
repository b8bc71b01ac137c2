tickwork_module(lua_view PRIVATE_USES game_ui game_view lua_game)
