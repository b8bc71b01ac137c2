tickwork_module(physics
  USES state process entity
  PRIVATE_USES model_asset tile_map
  TEST_USES physics_2d physics_3d model_asset tile_map heap_guard
  BENCH_USES physics_2d physics_3d
  BENCH_LINKS tickwork::box2d tickwork::bullet)
