# volk::volk_headers. One file of the program defines VOLK_IMPLEMENTATION before including volk.h.
include(FindPackageHandleStandardArgs)

find_path(volk_INCLUDE_DIR volk.h)
find_package_handle_standard_args(volk REQUIRED_VARS volk_INCLUDE_DIR)
if(volk_FOUND AND NOT TARGET volk::volk_headers)
  add_library(volk::volk_headers INTERFACE IMPORTED)
  target_include_directories(volk::volk_headers INTERFACE ${volk_INCLUDE_DIR})
  target_compile_definitions(volk::volk_headers INTERFACE VK_NO_PROTOTYPES)
  target_link_libraries(volk::volk_headers INTERFACE Vulkan::Headers ${CMAKE_DL_LIBS})
endif()
