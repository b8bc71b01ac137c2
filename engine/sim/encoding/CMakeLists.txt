tickwork_module(encoding USES core hash json state)
