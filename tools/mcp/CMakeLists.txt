tickwork_module(mcp USES core PRIVATE_USES authoring child_process files host json sdk workspace)
