tickwork_module(ui_asset USES hash json)
