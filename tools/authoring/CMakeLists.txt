tickwork_module(authoring
  USES core json
  PRIVATE_USES build child_process cook files hash host workspace)
