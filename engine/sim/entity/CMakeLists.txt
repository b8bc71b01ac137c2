tickwork_module(entity
  USES state process
  PRIVATE_LINKS EnTT::EnTT
  TEST_USES heap_guard
  TEST_LINKS EnTT::EnTT
  BENCH_LINKS EnTT::EnTT)
