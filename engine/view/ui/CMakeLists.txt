tickwork_module(ui USES actions canvas json)
