# Puts what Debian lacks on CMAKE_PREFIX_PATH. The recipes are in scripts/devtool/dependencies.py.

find_program(TICKWORK_PYTHON NAMES python3 python HINTS /usr/bin REQUIRED NO_CMAKE_FIND_ROOT_PATH)

function(tickwork_fetch recipe out_folder)
  execute_process(
    COMMAND ${TICKWORK_PYTHON} ${TICKWORK_SOURCE_DIR}/scripts/fetch.py ${recipe}
    OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${out_folder} ${folder} PARENT_SCOPE)
endfunction()

if(TICKWORK_VIEW)
  find_program(TICKWORK_SLANGC slangc)
endif()

if(TICKWORK_FETCH)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
               ${TICKWORK_SOURCE_DIR}/scripts/devtool/dependencies.py)
  set(recipes entt)
  if(TICKWORK_VIEW AND WIN32)
    list(APPEND recipes sdl-windows vulkan-headers)
  elseif(TICKWORK_VIEW)
    list(APPEND recipes sdl vulkan-headers)
  endif()
  foreach(recipe IN LISTS recipes)
    tickwork_fetch(${recipe} folder)
    list(PREPEND CMAKE_PREFIX_PATH ${folder})
  endforeach()
  if(TICKWORK_VIEW AND NOT TICKWORK_SLANGC)
    tickwork_fetch(slang TICKWORK_SLANG_WASM_DIR)
  endif()
  if(TICKWORK_TOOLS AND WIN32)
    tickwork_fetch(tool-libraries-windows TICKWORK_TOOL_LIBRARIES)
    list(PREPEND CMAKE_PREFIX_PATH ${TICKWORK_TOOL_LIBRARIES})
  elseif(TICKWORK_TOOLS AND TICKWORK_TESTS)
    tickwork_fetch(vulkan-test-runtime TICKWORK_VULKAN_TEST_RUNTIME)
  endif()
endif()

if(TICKWORK_VIEW AND NOT TICKWORK_SLANGC)
  if(NOT TICKWORK_SLANG_WASM_DIR)
    message(FATAL_ERROR "Put slangc on PATH, or configure with -DTICKWORK_FETCH=ON.")
  endif()
  find_program(TICKWORK_NODE NAMES node nodejs REQUIRED)
endif()
