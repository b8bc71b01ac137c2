tickwork_module(map_view USES canvas tile_map)
