tickwork_module(actions USES content input json math)
