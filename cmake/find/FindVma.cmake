# Vma::headers, the Vulkan Memory Allocator.
include(FindPackageHandleStandardArgs)

find_path(Vma_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma)
find_package_handle_standard_args(Vma REQUIRED_VARS Vma_INCLUDE_DIR)
if(Vma_FOUND AND NOT TARGET Vma::headers)
  add_library(Vma::headers INTERFACE IMPORTED)
  target_include_directories(Vma::headers INTERFACE ${Vma_INCLUDE_DIR})
endif()
