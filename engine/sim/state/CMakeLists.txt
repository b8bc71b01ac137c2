tickwork_module(state USES core hash math input json content TEST_USES heap_guard
                TEST_LINKS Threads::Threads)
