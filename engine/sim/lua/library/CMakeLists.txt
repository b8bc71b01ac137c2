# interpreter.cpp takes in the rest of Lua's files, unpatched.
tickwork_source_library(lua_interpreter RECIPE lua INCLUDES src SOURCES src/lctype.c src/lopcodes.c
                        OPTIONS -fwrapv -fno-strict-aliasing)
target_sources(tickwork_lua_interpreter PRIVATE interpreter.cpp exact_numbers.cpp)
target_include_directories(tickwork_lua_interpreter
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
set_target_properties(tickwork_lua_interpreter PROPERTIES EXPORT_COMPILE_COMMANDS ON)
target_compile_features(tickwork_lua_interpreter PRIVATE cxx_std_20)
target_include_directories(tickwork_lua_interpreter
                           PRIVATE $<TARGET_PROPERTY:tickwork_math,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(tickwork_lua_interpreter INTERFACE tickwork::math)
tickwork_guard(tickwork_lua_interpreter engine ${CMAKE_CURRENT_SOURCE_DIR})

# Lua's own archive has its licence only inside a web page.
get_target_property(folders tickwork_lua_interpreter SOURCES)
list(GET folders 0 first_source)
cmake_path(GET first_source PARENT_PATH source_folder)
set_property(GLOBAL PROPERTY TICKWORK_LICENSE_OF_lua ${source_folder}/../debian/copyright)
