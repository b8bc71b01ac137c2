tickwork_module(ui_driver USES ui PRIVATE_USES desktop_fonts files render)
