# Lets `target`, and whatever links it, include <project_keys.hpp> for the project in `folder`.
function(tickwork_project_keys target folder)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/project_keys.py)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated)
  if(NOT EXISTS "${folder}/project.json")
    return()
  endif()
  set(generate ${TICKWORK_PYTHON} -S ${script} "${folder}/project.json"
               ${generated}/project_keys.hpp)
  # Now as well, because editors and clang-tidy read the header before anything is built.
  execute_process(COMMAND ${generate})
  add_custom_command(
    OUTPUT ${generated}/project_keys.hpp
    COMMAND ${generate}
    DEPENDS ${script} "${folder}/project.json"
    COMMENT "Declaring the project's keys"
    VERBATIM)
  target_sources(${target} PRIVATE ${generated}/project_keys.hpp)
  target_include_directories(${target} PUBLIC ${generated})
endfunction()
