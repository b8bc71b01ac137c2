tickwork_module(
  render
  USES canvas content
  PRIVATE_LINKS volk::volk_headers stb::stb
  TEST_LINKS volk::volk_headers $<TARGET_NAME_IF_EXISTS:tickwork::import_image>)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.slang)
set(folder ${CMAKE_CURRENT_BINARY_DIR})
set(names)
set(compile)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader STEM name)
  list(APPEND names ${name})
  list(APPEND compile COMMAND ${TICKWORK_SLANGC} ${shader} -target spirv -fvk-use-entrypoint-name
       -o ${folder}/${name}.spv)
endforeach()
if(NOT TICKWORK_SLANGC)
  set(compile COMMAND ${TICKWORK_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/scripts/compile-slang.mjs
              ${TICKWORK_SLANG_WASM_DIR} ${folder} ${shaders})
endif()
list(JOIN names , names)

add_custom_command(
  OUTPUT ${folder}/shaders.cpp
  ${compile}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DNAMES=${names} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/scripts/EmbedShaders.cmake
  DEPENDS ${shaders} scripts/compile-slang.mjs scripts/EmbedShaders.cmake
  COMMENT "Compiling shaders"
  VERBATIM)
target_sources(tickwork_render PRIVATE ${folder}/shaders.cpp)
