# libzip. Debian's own CMake package for it fails unless the library's programs are installed too.
include(FindPackageHandleStandardArgs)

find_path(Zip_INCLUDE_DIR zip.h)
find_library(Zip_LIBRARY zip)
find_package_handle_standard_args(Zip REQUIRED_VARS Zip_LIBRARY Zip_INCLUDE_DIR)
if(Zip_FOUND AND NOT TARGET Zip::Zip)
  add_library(Zip::Zip UNKNOWN IMPORTED)
  set_target_properties(Zip::Zip PROPERTIES IMPORTED_LOCATION ${Zip_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${Zip_INCLUDE_DIR})
  if(Zip_LIBRARY MATCHES "\\.a$")
    target_compile_definitions(Zip::Zip INTERFACE ZIP_STATIC)
    target_link_libraries(Zip::Zip INTERFACE ZLIB::ZLIB)
  endif()
endif()
