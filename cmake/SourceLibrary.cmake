# Compiles a third party's library from its pinned source, with our flags, as tickwork::<name>.
# SOURCES (which may be patterns) and INCLUDES are relative to the source of the RECIPE. With
# TICKWORK_FETCH off, name that folder in TICKWORK_<RECIPE>_SOURCE.
function(tickwork_source_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RECIPE" "SOURCES;INCLUDES;DEFINES;OPTIONS")
  string(TOUPPER "TICKWORK_${arg_RECIPE}_SOURCE" setting)
  if(${setting})
    set(root ${${setting}})
  elseif(TICKWORK_FETCH)
    tickwork_fetch(${arg_RECIPE} root)
    string(APPEND root /source)
  else()
    message(FATAL_ERROR "Set ${setting} to the source of ${arg_RECIPE}, or TICKWORK_FETCH to ON.")
  endif()
  list(TRANSFORM arg_SOURCES PREPEND ${root}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${root}/)
  file(GLOB sources ${arg_SOURCES})

  set(target tickwork_${name})
  add_library(${target} STATIC ${sources})
  add_library(tickwork::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} TICKWORK_THIRD_PARTY ON
                                             EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${arg_INCLUDES}>")
  target_compile_definitions(${target} PUBLIC ${arg_DEFINES})
  # Optimised in every preset, so that tests are quick.
  set(options -O2 -g0 -w -DNDEBUG -fno-fast-math -ffp-contract=off -fno-math-errno -fsigned-char
              -ffunction-sections -fdata-sections -ffile-prefix-map=${root}=. ${arg_OPTIONS})
  list(TRANSFORM options PREPEND "${TICKWORK_GNU}")
  target_compile_options(${target} PRIVATE ${options})
  # Those options override the preset's, so one compiler's presets can share their objects.
  foreach(language IN ITEMS C CXX)
    if(CMAKE_${language}_COMPILER_LAUNCHER MATCHES "ccache$")
      set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER env
                   "CCACHE_IGNOREOPTIONS=-O0 -O1 -O2 -g1 -DNDEBUG" ${CMAKE_${language}_COMPILER_LAUNCHER})
    endif()
  endforeach()
  file(GLOB license ${root}/LICENSE* ${root}/COPYING*)
  set_property(GLOBAL PROPERTY TICKWORK_LICENSE_OF_${arg_RECIPE} ${license})
  set_property(GLOBAL APPEND PROPERTY TICKWORK_SOURCE_RECIPES ${arg_RECIPE})
endfunction()
