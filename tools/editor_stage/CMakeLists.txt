# The solvers register themselves, and nothing names them, so the linker must not leave them out.
tickwork_module(
  editor_stage
  USES canvas content entity json scene_3d
  PRIVATE_USES animation map_view particle_view particles physics tile_map
  PRIVATE_LINKS "$<LINK_LIBRARY:WHOLE_ARCHIVE,tickwork::physics_2d,tickwork::physics_3d>")
