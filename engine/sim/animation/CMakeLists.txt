tickwork_module(animation USES entity model_asset scenery PRIVATE_USES content TEST_USES heap_guard)
