if(TICKWORK_TESTS)
  enable_testing()
  if(CMAKE_CROSSCOMPILING)
    set(TICKWORK_GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "Compiled for a cross target")
    set(INSTALL_GTEST OFF)
    add_subdirectory(${TICKWORK_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
    foreach(library IN ITEMS gtest gtest_main gmock)
      target_compile_options(${library} PRIVATE ${TICKWORK_GNU}-O0 -w)
    endforeach()
  else()
    find_package(GTest REQUIRED)
    find_package(rapidcheck REQUIRED)
  endif()
  configure_file(${CMAKE_CURRENT_LIST_DIR}/with-vulkan.in ${TICKWORK_BINARY_DIR}/with-vulkan @ONLY
                 FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE WORLD_READ WORLD_EXECUTE)

  # Tests are compiled far more often than they are slow to run.
  add_library(tickwork_test_flags INTERFACE)
  target_compile_options(tickwork_test_flags INTERFACE ${TICKWORK_WARNINGS} ${TICKWORK_GNU}-O0)
  target_link_libraries(tickwork_test_flags INTERFACE tickwork::flags GTest::gtest_main
                        GTest::gmock Threads::Threads)

  # Parsing GoogleTest takes longer than compiling most test files, so it is done once.
  file(CONFIGURE OUTPUT ${TICKWORK_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(tickwork_test_headers OBJECT ${TICKWORK_BINARY_DIR}/empty.cpp)
  target_link_libraries(tickwork_test_headers PRIVATE tickwork_test_flags)
  target_precompile_headers(
    tickwork_test_headers PRIVATE <algorithm> <coroutine> <filesystem> <fstream> <random> <span>
    <thread> <gmock/gmock.h> <gtest/gtest.h>)
  # A precompiled header holds its own path, so it must not come from another checkout's cache.
  set_target_properties(tickwork_test_headers PROPERTIES CXX_COMPILER_LAUNCHER "")
endif()

# Sets up a test, benchmark or fuzzer, and names it with its folder in programs.txt for ./dev.
function(tickwork_list_program target folder)
  set_property(GLOBAL APPEND_STRING PROPERTY TICKWORK_PROGRAMS "${target}\t${folder}\n")
  tickwork_link_simulation_whole(${target})
  tickwork_compile_as_one(${target})
  target_compile_definitions(${target} PRIVATE TICKWORK_SOURCE_DIR="${TICKWORK_SOURCE_DIR}"
                             TICKWORK_BINARY_DIR="${TICKWORK_BINARY_DIR}")
endfunction()

# Builds SOURCES into the program <name>_test, which CTest runs as <name>.
function(tickwork_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  set(target ${name}_test)
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_LINKS} tickwork_test_flags)
  target_precompile_headers(${target} REUSE_FROM tickwork_test_headers)
  tickwork_list_program(${target} ${CMAKE_CURRENT_SOURCE_DIR})
  add_test(NAME ${name} COMMAND ${TICKWORK_BINARY_DIR}/with-vulkan $<TARGET_FILE:${target}>
           --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()
