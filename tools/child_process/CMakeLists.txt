tickwork_module(child_process USES core PRIVATE_USES files host)
