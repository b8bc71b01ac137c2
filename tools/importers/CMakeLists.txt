# Every tools/import_* module is linked, so a new importer needs only its line in src/importers.cpp.
file(GLOB families CONFIGURE_DEPENDS ../import_*/CMakeLists.txt)
list(TRANSFORM families REPLACE "^.*/(import_[^/]+)/CMakeLists.txt$" "\\1")
tickwork_module(importers USES importer PRIVATE_USES hash host plugins ${families})
# A plugin finds the engine's functions in the program that loads it.
if(NOT WIN32)
  target_link_options(tickwork_importers INTERFACE LINKER:--export-dynamic)
endif()
