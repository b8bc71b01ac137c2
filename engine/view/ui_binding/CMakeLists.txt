tickwork_module(ui_binding USES content json ui)
