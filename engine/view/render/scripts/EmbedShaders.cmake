# cmake -DFOLDER=... -DNAMES=a,b -P EmbedShaders.cmake
# Writes FOLDER/shaders.cpp, which defines tw::gpu::<name>_shader() for each FOLDER/<name>.spv.
set(text "#include \"shaders.hpp\"\n")
string(REPLACE "," ";" names "${NAMES}")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}.spv" bytes HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${bytes}")
  string(APPEND text "std::span<const std::uint32_t> tw::gpu::${name}_shader() {\n"
         "static constexpr std::uint32_t words[] = {\n${words}};\nreturn words;\n}\n")
endforeach()
file(WRITE "${FOLDER}/shaders.cpp" "${text}")
