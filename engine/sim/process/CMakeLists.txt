tickwork_module(process USES state TEST_USES heap_guard TEST_LINKS Threads::Threads)
