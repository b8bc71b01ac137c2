tickwork_module(editor_form USES json PRIVATE_USES core state workspace)
