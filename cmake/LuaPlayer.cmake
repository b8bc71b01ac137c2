# The programs of every game that is written in Lua alone, which the build service takes in place of
# compiling one. They hold every optional module, as they cannot know which a game will turn on.

if(NOT TARGET tickwork::lua_game)
  add_custom_target(lua_player_parts)
  return()
endif()

set(nothing ${CMAKE_CURRENT_BINARY_DIR}/lua_player/nothing.cpp)
file(CONFIGURE OUTPUT ${nothing} CONTENT "")
add_library(lua_player_gameplay OBJECT ${nothing})
target_link_libraries(lua_player_gameplay PUBLIC tickwork::gameplay tickwork::lua_game
                      tickwork::physics_2d tickwork::physics_3d)
tickwork_guard(lua_player_gameplay game ${CMAKE_CURRENT_BINARY_DIR}/lua_player)
_tickwork_game_programs(lua_player tickwork::lua_view)

set(TICKWORK_LUA_PLAYERS)
foreach(program IN ITEMS lua_player lua_player_headless lua_player_schema)
  if(TARGET ${program})
    list(APPEND TICKWORK_LUA_PLAYERS ${program})
  endif()
endforeach()

# Split here, so that packaging such a game needs no binutils.
set(TICKWORK_LUA_PLAYER_PARTS)
foreach(program IN LISTS TICKWORK_LUA_PLAYERS)
  if(program MATCHES _schema$)
    continue()
  endif()
  set(file ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${program}${CMAKE_EXECUTABLE_SUFFIX})
  # Without --preserve-dates, a Windows program is given the time of day.
  set(objcopy ${CMAKE_OBJCOPY} --preserve-dates)
  add_custom_command(
    OUTPUT ${file}.debug ${file}.stripped
    COMMAND ${objcopy} --only-keep-debug ${file} ${file}.debug
    COMMAND ${objcopy} --strip-all --add-gnu-debuglink=${file}.debug ${file} ${file}.stripped
    DEPENDS ${program}
    COMMENT "Setting apart the symbols of ${program}"
    VERBATIM)
  list(APPEND TICKWORK_LUA_PLAYER_PARTS ${file}.debug ${file}.stripped)
endforeach()
add_custom_target(lua_player_parts ALL DEPENDS ${TICKWORK_LUA_PLAYER_PARTS})
