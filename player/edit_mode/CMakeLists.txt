tickwork_module(edit_mode USES content entity json PRIVATE_USES gameplay)
