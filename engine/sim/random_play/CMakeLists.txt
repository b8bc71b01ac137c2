tickwork_module(random_play USES state input)
