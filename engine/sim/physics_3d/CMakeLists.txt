add_subdirectory(library)
tickwork_module(physics_3d USES physics PRIVATE_LINKS tickwork::bullet)
