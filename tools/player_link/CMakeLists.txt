tickwork_module(player_link USES json PRIVATE_USES channel child_process)
