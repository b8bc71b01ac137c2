tickwork_module(gameplay USES animation scenery state process entity effects reactive model migration random_play tile_map particles physics TEST_USES heap_guard
                BENCH_LINKS Lua::Lua)
