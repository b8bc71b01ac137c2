tickwork_module(plugins USES core files PRIVATE_USES hash PRIVATE_LINKS ${CMAKE_DL_LIBS})

# What a plugin may include. A change to any of these headers changes the SDK's fingerprint.
set(api_folders
    engine/base/content engine/base/core engine/base/files engine/base/hash engine/base/json
    engine/base/math engine/base/pack engine/view/actions engine/view/canvas engine/view/text
    engine/view/ui engine/view/ui_desktop tools/editor_core tools/importer tools/plugins)
list(TRANSFORM api_folders REPLACE "(.+)" "${TICKWORK_SOURCE_DIR}/\\1/include")
list(TRANSFORM api_folders APPEND /*.hpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE api_headers CONFIGURE_DEPENDS ${patterns})

set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
set(fingerprint ${generated}/tickwork/plugins/fingerprint.hpp)
add_custom_command(
  OUTPUT ${fingerprint}
  COMMAND ${CMAKE_COMMAND} "-DFOLDERS=${api_folders}" -DVERSION=${PROJECT_VERSION}
          -DOUT=${fingerprint} -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/Fingerprint.cmake
  DEPENDS ${api_headers} cmake/Fingerprint.cmake
  VERBATIM)
target_sources(tickwork_plugins PRIVATE ${fingerprint})
target_include_directories(tickwork_plugins PUBLIC ${generated})

set(plugin_headers ../../../include)
configure_file(cmake/TickworkPluginsConfig.cmake.in installed/TickworkPluginsConfig.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/installed/TickworkPluginsConfig.cmake cmake/Plugin.cmake
        DESTINATION lib/cmake/TickworkPlugins COMPONENT tools)
list(TRANSFORM api_folders APPEND / OUTPUT_VARIABLE contents)
install(DIRECTORY ${contents} ${generated}/ DESTINATION include COMPONENT tools)
install(DIRECTORY example/ DESTINATION share/tickwork/tools/plugins/example COMPONENT tools)

set(plugin_headers ${api_folders} ${generated})
configure_file(cmake/TickworkPluginsConfig.cmake.in
               ${TICKWORK_BINARY_DIR}/TickworkPluginsConfig.cmake @ONLY)
configure_file(cmake/Plugin.cmake ${TICKWORK_BINARY_DIR}/Plugin.cmake COPYONLY)
set_target_properties(tickwork_plugins PROPERTIES TICKWORK_PLUGIN_HEADERS "${plugin_headers}")
