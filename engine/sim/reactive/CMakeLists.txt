tickwork_module(reactive USES entity TEST_USES heap_guard)
