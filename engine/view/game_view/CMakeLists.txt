tickwork_module(game_view USES actions audio canvas entity input scene_3d PRIVATE_USES animation)
