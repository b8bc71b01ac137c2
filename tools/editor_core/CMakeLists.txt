tickwork_module(editor_core
  USES core json
  PRIVATE_USES authoring child_process files host workspace
  TEST_USES authoring workspace)
