tickwork_module(editor_tree USES editor_core PRIVATE_USES editor_stage editor_widgets files hash math)
