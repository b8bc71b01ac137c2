tickwork_module(heap_guard USES core)
