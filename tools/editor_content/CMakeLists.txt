tickwork_module(
  editor_content
  USES canvas editor_core
  PRIVATE_USES build child_process cook editor_stage files hash host pack)
