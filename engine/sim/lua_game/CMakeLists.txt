tickwork_module(lua_game USES content effects lua script_asset
                PRIVATE_USES animation particles physics script_host tile_map)
