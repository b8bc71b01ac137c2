tickwork_module(content USES core hash json math)
