# Lets a game anywhere on disk use this build folder as it stands, through find_package(Tickwork).

# `out_targets` is the given targets, and every target of this build that they link.
function(_tickwork_with_links out_targets)
  set(queue ${ARGN})
  set(found)
  while(queue)
    list(POP_FRONT queue target)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" target "${target}")
    string(REPLACE "tickwork::" "tickwork_" target "${target}")
    if(TARGET "${target}" AND NOT target IN_LIST found)
      get_target_property(imported ${target} IMPORTED)
      if(NOT imported)
        list(APPEND found ${target})
        get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
        list(APPEND queue ${links})
      endif()
    endif()
  endwhile()
  set(${out_targets} ${found} PARENT_SCOPE)
endfunction()

tickwork_modules_in(modules "engine/.*|player")
_tickwork_with_links(exported ${modules} tickwork_schema_exporter)
export(TARGETS ${exported} NAMESPACE tickwork:: FILE ${TICKWORK_BINARY_DIR}/TickworkTargets.cmake)
configure_file(cmake/TickworkConfig.cmake.in TickworkConfig.cmake @ONLY)
configure_file(cmake/game-project.cmake.in game/CMakeLists.txt @ONLY)

# All that `tickwork` needs in order to build and run a game.
add_custom_target(sdk)
add_dependencies(sdk ${exported})
if(TARGET tickwork)
  add_dependencies(sdk tickwork)
endif()
