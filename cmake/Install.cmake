# Installs this build as one engine of an SDK: see docs/sdk.md. The component `engine` is what
# differs from one build to the next, and `tools` is the rest.

set(engine_folder lib/tickwork/${TICKWORK_TARGET}-${TICKWORK_CONFIG})
set(shared_folder share/tickwork)

# What linking the imported `library` comes to where it is not installed. An archive is taken along.
function(_tickwork_carry library out_links)
  if(NOT TARGET ${library})
    set(${out_links} ${library} PARENT_SCOPE)
    return()
  endif()
  set(links)
  get_target_property(type ${library} TYPE)
  if(NOT type STREQUAL INTERFACE_LIBRARY)
    get_target_property(links ${library} LOCATION)
    if(links MATCHES "\\.a$")
      install(FILES ${links} DESTINATION ${engine_folder} COMPONENT engine)
      cmake_path(GET links FILENAME name)
      set(links $<INSTALL_PREFIX>/${engine_folder}/${name})
    endif()
  endif()
  get_property(more TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM more REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  foreach(next IN LISTS more)
    _tickwork_carry(${next} next_links)
    list(APPEND links ${next_links})
  endforeach()
  set(${out_links} ${links} PARENT_SCOPE)
endfunction()

# Once installed, `target` names no folder of this machine and no other project's target.
function(_tickwork_make_relocatable target)
  get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  if(folders)
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES
                                           "$<BUILD_INTERFACE:${folders}>")
  endif()
  get_property(folders TARGET ${target} PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
  if(folders)
    set_property(TARGET ${target} PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                                           "$<BUILD_INTERFACE:${folders}>")
  endif()

  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  set(rewritten)
  foreach(link IN LISTS links)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" library "${link}")
    if(TARGET "${library}" AND NOT library MATCHES "^tickwork")
      _tickwork_carry(${library} carried)
      list(TRANSFORM carried REPLACE "(.+)" "$<INSTALL_INTERFACE:\\1>")
      list(APPEND rewritten $<BUILD_INTERFACE:${link}> ${carried})
    else()
      list(APPEND rewritten ${link})
    endif()
  endforeach()
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${rewritten})
endfunction()

get_property(modules GLOBAL PROPERTY TICKWORK_MODULES)
foreach(target IN LISTS TICKWORK_EXPORTED)
  _tickwork_make_relocatable(${target})
  get_target_property(folder ${target} SOURCE_DIR)
  if(target IN_LIST modules AND IS_DIRECTORY ${folder}/include)
    install(DIRECTORY ${folder}/include/ DESTINATION include COMPONENT tools)
  endif()
endforeach()

install(TARGETS ${TICKWORK_EXPORTED} EXPORT TickworkTargets
        ARCHIVE DESTINATION ${engine_folder} COMPONENT engine INCLUDES DESTINATION include)
install(TARGETS ${TICKWORK_LUA_PLAYERS} RUNTIME DESTINATION ${engine_folder}/bin COMPONENT engine)
install(PROGRAMS ${TICKWORK_LUA_PLAYER_PARTS} DESTINATION ${engine_folder}/bin COMPONENT engine)
install(EXPORT TickworkTargets NAMESPACE tickwork:: DESTINATION ${engine_folder} COMPONENT engine)
tickwork_describe_engine(${TICKWORK_BINARY_DIR}/installed true)
install(DIRECTORY ${TICKWORK_BINARY_DIR}/installed/ ${TICKWORK_BINARY_DIR}/licenses
        DESTINATION ${engine_folder} COMPONENT engine)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tools)
install(FILES cmake/ChooseEngine.cmake RENAME TickworkConfig.cmake DESTINATION lib/cmake/Tickwork)
install(FILES ${TICKWORK_BINARY_DIR}/TickworkConfigVersion.cmake DESTINATION lib/cmake/Tickwork)
# The one library whose types appear in public headers.
find_file(TICKWORK_EXPECTED_HEADER tl/expected.hpp PATHS /usr/include REQUIRED
          NO_CMAKE_FIND_ROOT_PATH)
install(FILES ${TICKWORK_EXPECTED_HEADER} DESTINATION include/tl)
get_property(tool_programs GLOBAL PROPERTY TICKWORK_TOOL_PROGRAMS)
install(TARGETS ${tool_programs} RUNTIME DESTINATION bin)

# What is read while a game is made and built keeps its place in the tree.
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${TICKWORK_SOURCE_DIR} samples/*/template.json)
list(TRANSFORM templates REPLACE "/template.json$" "")
foreach(path IN LISTS templates ITEMS LICENSE README.md docs cmake/Game.cmake cmake/toolchains
        scripts/guard.py scripts/guards scripts/project_modules.py tools/build/ProjectKeys.cmake
        tools/build/project_keys.py engine/view/render/scripts engine/view/render/shaders)
  cmake_path(GET path PARENT_PATH parent)
  if(IS_DIRECTORY ${TICKWORK_SOURCE_DIR}/${path})
    install(DIRECTORY ${path} DESTINATION ${shared_folder}/${parent}
            REGEX "/(\\.[^/]*|__pycache__)$" EXCLUDE)
    install(FILES ${path}/.luarc.json DESTINATION ${shared_folder}/${path} OPTIONAL)
  else()
    install(FILES ${path} DESTINATION ${shared_folder}/${parent})
  endif()
endforeach()
if(TICKWORK_TOOL_LIBRARIES)
  install(DIRECTORY ${TICKWORK_TOOL_LIBRARIES}/share/licenses DESTINATION ${shared_folder})
endif()
if(TICKWORK_SLANG_WASM_DIR)
  install(DIRECTORY ${TICKWORK_SLANG_WASM_DIR}/ DESTINATION ${shared_folder}/slang
          PATTERN .complete EXCLUDE)
  install(FILES /usr/share/common-licenses/Apache-2.0 RENAME LICENSE
          DESTINATION ${shared_folder}/slang OPTIONAL)
endif()

set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_NAME tickwork)
set(CPACK_PACKAGE_FILE_NAME tickwork-${PROJECT_VERSION}-${TICKWORK_TARGET}-${CMAKE_HOST_SYSTEM_PROCESSOR})
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
