tickwork_module(tile_map USES entity tile_map_asset TEST_USES heap_guard)
