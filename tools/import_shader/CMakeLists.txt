tickwork_module(import_shader USES importer
                PRIVATE_USES child_process files hash host sdk shader_asset
                TEST_USES child_process files shader_asset)
