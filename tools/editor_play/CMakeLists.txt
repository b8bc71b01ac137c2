tickwork_module(editor_play USES editor_core player_link PRIVATE_USES build files)
