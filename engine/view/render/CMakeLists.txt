tickwork_module(
  render
  USES canvas content scene_3d
  PRIVATE_USES files model_asset shader_asset texture_asset
  PRIVATE_LINKS volk::volk_headers Vma::headers stb::stb
  TEST_USES files shader_asset texture_asset
  TEST_LINKS volk::volk_headers $<TARGET_NAME_IF_EXISTS:tickwork::import_image>)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.slang)
file(GLOB_RECURSE included CONFIGURE_DEPENDS shaders/include/*.slang)
set(include_folder ${CMAKE_CURRENT_SOURCE_DIR}/shaders/include)
set(folder ${CMAKE_CURRENT_BINARY_DIR})
set(names ${shaders})
list(TRANSFORM names REPLACE ".*/(.*)\\.slang$" "\\1")
list(JOIN names , names)
if(TICKWORK_TESTS)
  # It is not embedded. Compiling it here saves starting the compiler twice.
  list(APPEND shaders ${CMAKE_CURRENT_SOURCE_DIR}/test/flag.slang)
endif()
set(compile)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader STEM name)
  list(APPEND compile COMMAND ${TICKWORK_SLANGC} ${shader} -target spirv -fvk-use-entrypoint-name
       -matrix-layout-row-major -I ${include_folder} -o ${folder}/${name}.spv)
endforeach()
if(NOT TICKWORK_SLANGC)
  set(compile COMMAND ${TICKWORK_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/scripts/compile-slang.mjs
              ${TICKWORK_SLANG_WASM_DIR} ${include_folder} ${folder} ${shaders})
endif()

add_custom_command(
  OUTPUT ${folder}/shaders.cpp
  ${compile}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DNAMES=${names} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/scripts/EmbedShaders.cmake
  DEPENDS ${shaders} ${included} scripts/compile-slang.mjs scripts/slang.mjs scripts/EmbedShaders.cmake
  COMMENT "Compiling shaders"
  VERBATIM)
target_sources(tickwork_render PRIVATE ${folder}/shaders.cpp)

# Baseline must also run on the system's own software driver, which may be years older.
file(GLOB system_driver /usr/share/vulkan/icd.d/lvp_icd*.json)
if(TARGET render_test AND system_driver AND NOT CMAKE_CROSSCOMPILING)
  list(GET system_driver -1 system_driver)
  add_test(NAME render_on_system_driver
           COMMAND ${TICKWORK_BINARY_DIR}/with-vulkan env VK_DRIVER_FILES=${system_driver}
                   $<TARGET_FILE:render_test> --gtest_brief=1
                   --gtest_filter=*picture_of_baseline*:*joints*:*billboards*)
endif()
