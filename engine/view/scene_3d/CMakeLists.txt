tickwork_module(scene_3d USES canvas model_asset scenery)
