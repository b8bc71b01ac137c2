tickwork_module(model USES core hash input json state encoding TEST_USES heap_guard
                TEST_LINKS rapidcheck
                BENCH_LINKS nlohmann_json::nlohmann_json)
