tickwork_module(effect_tracker USES effects)
