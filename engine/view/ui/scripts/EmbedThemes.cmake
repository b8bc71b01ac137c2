# cmake -DFOLDER=... -DOUTPUT=... -P EmbedThemes.cmake
# Defines tw::ui::<name>_theme_text() for each FOLDER/<name>.theme.json.
set(text "#include \"theme_texts.hpp\"\n")
file(GLOB themes "${FOLDER}/*.theme.json")
foreach(theme IN LISTS themes)
  cmake_path(GET theme STEM name)
  file(READ "${theme}" json)
  string(APPEND text "const char* tw::ui::${name}_theme_text() { return R\"json(${json})json\"; }\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
