tickwork_module(gameplay USES state process entity reactive model TEST_USES heap_guard)
