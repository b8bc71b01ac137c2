cmake_minimum_required(VERSION 3.25)
project(Tickwork VERSION 0.1.0 LANGUAGES C CXX)

option(TICKWORK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Module.cmake)

# Every folder that holds a module is one, so adding a module edits no shared list.
file(GLOB module_lists CONFIGURE_DEPENDS engine/*/*/CMakeLists.txt player/CMakeLists.txt
     tools/*/CMakeLists.txt)
foreach(module_list IN LISTS module_lists)
  cmake_path(GET module_list PARENT_PATH module_folder)
  add_subdirectory(${module_folder})
endforeach()
