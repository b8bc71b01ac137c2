tickwork_module(editor_assets USES editor_core
                PRIVATE_USES editor_content editor_stage editor_widgets files workspace)
