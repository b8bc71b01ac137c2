tickwork_module(game_ui USES game_view json PRIVATE_USES model text ui_asset ui_binding
                TEST_USES effect_tracker gameplay ui ui_asset)
