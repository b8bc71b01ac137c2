tickwork_module(model_asset USES core hash math)
