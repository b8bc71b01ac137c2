tickwork_module(ui_desktop USES ui)
