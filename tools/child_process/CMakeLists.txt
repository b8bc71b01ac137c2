tickwork_module(child_process USES core)
