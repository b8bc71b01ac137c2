tickwork_module(
  ui
  USES actions canvas json
  PRIVATE_USES files text_edit
  TEST_USES files ui_driver)

file(GLOB themes CONFIGURE_DEPENDS themes/*.theme.json)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/themes.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/themes -DOUTPUT=${embedded} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/scripts/EmbedThemes.cmake
  DEPENDS ${themes} scripts/EmbedThemes.cmake
  COMMENT "Embedding themes"
  VERBATIM)
target_sources(tickwork_ui PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
