tickwork_module(ui_driver USES ui)
