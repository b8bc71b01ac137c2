# An SDK's TickworkConfig.cmake. It takes the engine for the system that is being built for: the
# release one if CMAKE_BUILD_TYPE is Release or the like, or whichever TICKWORK_CONFIG names.

if(NOT TICKWORK_CONFIG)
  set(TICKWORK_CONFIG dev)
  if(CMAKE_BUILD_TYPE MATCHES "Rel")
    set(TICKWORK_CONFIG release)
  endif()
endif()
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${TICKWORK_CONFIG} _tickwork_wanted)
get_filename_component(_tickwork_engines "${CMAKE_CURRENT_LIST_DIR}/../../tickwork" ABSOLUTE)

if(EXISTS "${_tickwork_engines}/${_tickwork_wanted}")
  include("${_tickwork_engines}/${_tickwork_wanted}/TickworkConfig.cmake")
else()
  file(GLOB _tickwork_held RELATIVE "${_tickwork_engines}" "${_tickwork_engines}/*")
  list(JOIN _tickwork_held ", " _tickwork_held)
  set(Tickwork_FOUND FALSE)
  set(Tickwork_NOT_FOUND_MESSAGE
      "This SDK has no ${_tickwork_wanted} engine. It has: ${_tickwork_held}. "
      "Choose with -DTICKWORK_CONFIG=dev or release.")
endif()
