tickwork_module(tile_map_asset USES core hash json math)
