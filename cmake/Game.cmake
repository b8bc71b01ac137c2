# Builds a game, in the engine's tree or after find_package(Tickwork).

include(${TICKWORK_SOURCE_DIR}/tools/build/ProjectKeys.cmake)

set(TICKWORK_GUARD ${TICKWORK_PYTHON} -S ${TICKWORK_SOURCE_DIR}/scripts/guard.py)

# Types register themselves from static initialisers that nothing refers to, which a linker would
# drop from a library. So `program` takes in all of each simulation module that it links.
function(tickwork_link_simulation_whole program)
  set(modules)
  foreach(name IN LISTS TICKWORK_WHOLE_MODULES)
    list(APPEND modules tickwork_${name} tickwork::${name})
  endforeach()
  list(JOIN modules , modules)
  set_property(TARGET ${program} PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,${modules})

  # CMake may repeat a library that a program names directly, and a whole one would then define
  # everything twice. Behind an interface, each is named once. Objects must stay direct.
  add_library(${program}_links INTERFACE)
  get_property(links TARGET ${program} PROPERTY LINK_LIBRARIES)
  target_link_libraries(${program}_links INTERFACE ${links})
  list(FILTER links INCLUDE REGEX "^[^:]+_(gameplay|view)$")
  list(FILTER links EXCLUDE REGEX "^tickwork_")
  set_property(TARGET ${program} PROPERTY LINK_LIBRARIES ${links} ${program}_links)
endfunction()

function(_tickwork_find_sources out_sources folder)
  string(REGEX REPLACE "([[*?])" "[\\1]" literal_folder "${folder}")
  list(TRANSFORM ARGN PREPEND "${literal_folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/\\.[^/]*$") # Editors keep locks and backups under such names.
  set(${out_sources} ${sources} PARENT_SCOPE)
endfunction()

# Adds <target>_guard, which fails if the target's code could differ from one run to the next, and
# lists its files in <target>.files. `kind` is game or engine.
function(tickwork_guard target kind folder)
  if(MSVC)
    add_custom_target(${target}_guard) # The guards read only the symbols of the Itanium ABI.
    return()
  endif()
  _tickwork_find_sources(texts "${folder}" *.cpp *.hpp *.h)
  set(listing ${CMAKE_CURRENT_BINARY_DIR}/${target}.files)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.guarded)
  list(JOIN texts "\n" text_lines)
  file(GENERATE OUTPUT ${listing} CONTENT "${text_lines}\n$<JOIN:$<TARGET_OBJECTS:${target}>,\n>\n")
  file(GLOB guard_code ${TICKWORK_SOURCE_DIR}/scripts/guards/*.py)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${TICKWORK_GUARD} ${kind} ${CMAKE_NM} ${listing}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${target} $<TARGET_OBJECTS:${target}> ${listing} ${guard_code}
    COMMENT "Checking that ${target} is deterministic"
    VERBATIM)
  add_custom_target(${target}_guard ALL DEPENDS ${stamp})
endfunction()

# Links the optional modules for which project.json has settings, so that a 2D game holds no 3D
# solver.
function(_tickwork_game_modules target folder)
  set(project_file "${folder}/project.json")
  if(NOT EXISTS "${project_file}")
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${project_file}")
  execute_process(
    COMMAND ${TICKWORK_PYTHON} -S ${TICKWORK_SOURCE_DIR}/scripts/project_modules.py
            "${project_file}" ${TICKWORK_OPTIONAL_MODULES}
    OUTPUT_VARIABLE wanted COMMAND_ERROR_IS_FATAL ANY)
  foreach(module IN LISTS wanted)
    if(TARGET tickwork::${module})
      target_link_libraries(${target} PUBLIC tickwork::${module})
    endif()
  endforeach()
endfunction()

# Objects and not a library, so that every type's registration is linked.
function(_tickwork_game_code target folder sources)
  add_library(${target} OBJECT ${sources})
  target_include_directories(${target} PUBLIC "${folder}/src")
  target_compile_options(${target} PRIVATE ${TICKWORK_WARNINGS}
                         "${TICKWORK_GNU}-fmacro-prefix-map=${folder}/=")
  target_precompile_headers(${target} PRIVATE <tickwork/tickwork.hpp>)
  # A precompiled header holds its own path, so it must not come from a compiler cache.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "" CXX_EXTENSIONS OFF)
  target_link_libraries(${target} PUBLIC tickwork::gameplay)
endfunction()

function(_tickwork_game_program program gameplay)
  add_executable(${program} $<TARGET_OBJECTS:${gameplay}>)
  set_target_properties(${program} PROPERTIES LINKER_LANGUAGE CXX)
  get_property(modules TARGET ${gameplay} PROPERTY INTERFACE_LINK_LIBRARIES)
  target_link_libraries(${program} PRIVATE ${ARGN} ${modules})
  tickwork_link_simulation_whole(${program})
  add_dependencies(${program} ${gameplay}_guard)
endfunction()

function(_tickwork_game_player program gameplay)
  _tickwork_game_program(${program} ${gameplay} ${ARGN})
  if(NOT TICKWORK_DEVELOPMENT)
    target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)
    return()
  endif()
  if(TARGET tickwork::heap_guard)
    target_link_libraries(${program} PRIVATE tickwork::heap_guard)
  endif()
  if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
    add_custom_command(
      TARGET ${program} POST_BUILD
      COMMAND ${TICKWORK_GUARD} statics ${CMAKE_NM} ${CMAKE_CURRENT_BINARY_DIR}/${gameplay}.files
              $<TARGET_FILE:${program}>
      VERBATIM)
  endif()
endfunction()

# Links <name>_gameplay into each program that this engine can make. What follows `name` draws.
function(_tickwork_game_programs name)
  set(gameplay ${name}_gameplay)
  if(TARGET tickwork::player_headless)
    _tickwork_game_player(${name}_headless ${gameplay} tickwork::player_headless)
  endif()
  if(TARGET tickwork::schema_exporter)
    # The exporter also describes the functions that scripts draw with.
    set(described ${ARGN})
    list(FILTER described INCLUDE REGEX "^tickwork::")
    _tickwork_game_program(${name}_schema ${gameplay} tickwork::schema_exporter ${described})
  endif()
  if(TARGET tickwork::player)
    _tickwork_game_player(${name} ${gameplay} ${ARGN} tickwork::player)
    if(WIN32 AND NOT TICKWORK_DEVELOPMENT)
      target_link_options(${name} PRIVATE -mwindows) # No console opens beside the game.
    endif()
  endif()
endfunction()

option(TICKWORK_COOK_WITH_PLAYERS "Building a game's player also cooks its content" ON)

# Adds <name>_content, which cooks the project in `folder` into <name>.content beside the programs,
# where the players <name> and <name>_headless look for it. The targets that follow depend on it.
# With no cooker, as in a cross build, it adds nothing: give the player a host's with --content.
function(tickwork_content name folder)
  if(TICKWORK_TOOLS)
    set(cooker tickwork-cook)
  elseif(TICKWORK_COOK)
    set(cooker ${TICKWORK_COOK})
  else()
    return()
  endif()
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${name}.content)
  if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(out ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.content)
  endif()
  set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${name}_content.d)
  add_custom_command(
    OUTPUT ${out}/content.index
    COMMAND ${cooker} "${folder}" ${out} ${depfile}
    DEPENDS ${cooker}
    DEPFILE ${depfile}
    COMMENT "Cooking ${name}"
    VERBATIM)
  add_custom_target(${name}_content ALL DEPENDS ${out}/content.index)
  foreach(user IN LISTS ARGN)
    if(TARGET ${user} AND TICKWORK_COOK_WITH_PLAYERS)
      add_dependencies(${user} ${name}_content)
    endif()
  endforeach()
endfunction()

# Declares the programs of the project in `folder`: the player <name>, the player with no window
# <name>_headless, and the schema exporter <name>_schema. An engine built without its view has only
# the second. <name>_gameplay holds the objects of src/, for tests.
function(tickwork_game name folder)
  _tickwork_find_sources(sources "${folder}/src" *.cpp)
  if(NOT sources)
    # A game can be made of scenes alone.
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/${name}_empty.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT "")
  endif()
  set(gameplay ${name}_gameplay)
  _tickwork_game_code(${gameplay} "${folder}" "${sources}")
  tickwork_project_keys(${gameplay} "${folder}")
  _tickwork_game_modules(${gameplay} "${folder}")
  tickwork_guard(${gameplay} game "${folder}/src")

  _tickwork_find_sources(scripts "${folder}" src/*.lua view/*.lua)
  if(scripts)
    target_link_libraries(${gameplay} PUBLIC tickwork::lua_game)
  endif()

  _tickwork_find_sources(view_sources "${folder}/view" *.cpp)
  set(view)
  if(view_sources AND TARGET tickwork::game_view)
    set(view ${name}_view)
    _tickwork_game_code(${view} "${folder}" "${view_sources}")
    get_property(modules TARGET ${gameplay} PROPERTY INTERFACE_LINK_LIBRARIES)
    target_link_libraries(${view} PUBLIC tickwork::game_view tickwork::game_ui ${modules})
    # For the generated header of the project's keys.
    target_include_directories(${view} PRIVATE $<TARGET_PROPERTY:${gameplay},INCLUDE_DIRECTORIES>)
    add_dependencies(${view} ${gameplay})
  endif()
  if(scripts)
    list(APPEND view tickwork::lua_view)
  endif()
  _tickwork_game_programs(${name} ${view})
  tickwork_content(${name} "${folder}" ${name} ${name}_headless)
endfunction()
