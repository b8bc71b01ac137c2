tickwork_module(model USES core hash input json state encoding TEST_USES heap_guard
                TEST_LINKS rapidcheck)
