tickwork_module(text USES core hash math)
