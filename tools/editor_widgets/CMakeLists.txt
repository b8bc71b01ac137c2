tickwork_module(editor_widgets USES editor_core ui ui_desktop PRIVATE_USES files)
