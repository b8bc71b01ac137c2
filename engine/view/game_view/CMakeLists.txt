tickwork_module(game_view USES actions canvas entity input scene_3d)
