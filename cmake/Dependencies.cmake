# Finds every library, for the engine's own build and for find_package(Tickwork).

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR}/find)

# A header-only library of the build machine, for a cross compiler. That must not see the rest of
# /usr/include, so `entry` (a file or folder) is linked into a folder of its own.
function(tickwork_borrow_headers target entry)
  find_path(TICKWORK_HOST_${entry} ${entry} PATHS /usr/include /usr/local/include REQUIRED
            NO_CMAKE_FIND_ROOT_PATH)
  # Games share the engine's links, since the build service does not keep CMake's folder.
  set(folder ${TICKWORK_BINARY_DIR}/host-headers)
  if(NOT CMAKE_FIND_PACKAGE_NAME STREQUAL Tickwork)
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK ${TICKWORK_HOST_${entry}}/${entry} ${folder}/${entry} SYMBOLIC)
  endif()
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${folder})
endfunction()

find_package(Threads REQUIRED)
if(CMAKE_CROSSCOMPILING)
  tickwork_borrow_headers(tl::expected tl)
  tickwork_borrow_headers(nlohmann_json::nlohmann_json nlohmann)
  tickwork_borrow_headers(xxHash::headers xxhash.h)
  tickwork_borrow_headers(stb::stb stb)
  tickwork_borrow_headers(EnTT::EnTT entt)
else()
  find_package(tl-expected REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
  find_package(xxHash REQUIRED)
  find_package(stb REQUIRED)
  find_package(EnTT 3.16 REQUIRED)
endif()

if(TICKWORK_VIEW)
  find_package(SDL3 3.2 REQUIRED)
  find_package(VulkanHeaders 1.3 REQUIRED)
  find_package(volk REQUIRED)
  find_package(Vma REQUIRED)
endif()

# What only the tools link. No player does.
if(TICKWORK_TOOLS)
  set(ZLIB_USE_STATIC_LIBS ${MINGW})
  find_package(JPEG REQUIRED)
  find_package(meshoptimizer REQUIRED)
  find_package(PNG REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(squish REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(zstd REQUIRED)
  if(TARGET zstd::libzstd_shared)
    add_library(zstd::any ALIAS zstd::libzstd_shared)
  else()
    add_library(zstd::any ALIAS zstd::libzstd_static)
  endif()
endif()
