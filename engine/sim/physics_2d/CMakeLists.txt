add_subdirectory(library)
tickwork_module(physics_2d USES physics PRIVATE_LINKS tickwork::box2d)
