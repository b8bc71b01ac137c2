# tickwork::flags holds what every file of the engine and of a game must be built with. Each module
# links it publicly, so it reaches whatever links the engine.
add_library(tickwork_flags INTERFACE)
add_library(tickwork::flags ALIAS tickwork_flags)
set_target_properties(tickwork_flags PROPERTIES EXPORT_NAME flags)
target_compile_features(tickwork_flags INTERFACE cxx_std_20)

# Goes before an option in GCC's spelling, which clang-cl takes only so.
set(TICKWORK_GNU "")
if(MSVC)
  set(TICKWORK_GNU /clang:)
endif()

set(exact_options
    -fno-fast-math
    -ffp-contract=off # A fused multiply-add rounds once where other machines round twice.
    -fno-math-errno # Makes sqrt the instruction, and not a call into libm.
    -fsigned-char # It is unsigned on Arm.
    -Werror=unused-result)
list(TRANSFORM exact_options PREPEND "${TICKWORK_GNU}")
target_compile_options(tickwork_flags INTERFACE ${exact_options})
target_compile_definitions(tickwork_flags
                           INTERFACE TICKWORK_DEVELOPMENT=$<BOOL:${TICKWORK_DEVELOPMENT}>)

if(MSVC)
  target_compile_definitions(tickwork_flags INTERFACE NOMINMAX _CRT_SECURE_NO_WARNINGS)
elseif(WIN32)
  target_compile_options(tickwork_flags INTERFACE -Wa,-mbig-obj)
elseif(NOT TICKWORK_DEVELOPMENT)
  target_compile_options(tickwork_flags INTERFACE -ffunction-sections -fdata-sections)
  target_link_options(tickwork_flags INTERFACE LINKER:--gc-sections)
  if(CMAKE_EXE_LINKER_FLAGS MATCHES lld)
    target_link_options(tickwork_flags INTERFACE LINKER:--icf=safe LINKER:-z,pack-relative-relocs)
  endif()
endif()

if(TICKWORK_SANITIZERS)
  target_compile_options(tickwork_flags INTERFACE -fsanitize=${TICKWORK_SANITIZERS}
                         -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(tickwork_flags INTERFACE -fsanitize=${TICKWORK_SANITIZERS})
endif()

set(TICKWORK_WARNINGS -Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12's optimiser reports these inside correct uses of std::string, std::optional and vector.
  list(APPEND TICKWORK_WARNINGS -Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
       -Wno-stringop-overread -Wno-array-bounds -Wno-psabi)
  # In a unity build it takes each source for a header, and reports the coroutine frames it makes.
  list(APPEND TICKWORK_WARNINGS -Wno-subobject-linkage)
else()
  # Clang 19 reports one inside libstdc++ 12's std::stable_sort.
  list(APPEND TICKWORK_WARNINGS -Wno-deprecated-declarations)
endif()
if(TICKWORK_WARNINGS_AS_ERRORS)
  list(APPEND TICKWORK_WARNINGS -Werror)
endif()
list(TRANSFORM TICKWORK_WARNINGS PREPEND "${TICKWORK_GNU}")

function(tickwork_use_utf8 program)
  if(MINGW)
    target_sources(${program} PRIVATE ${TICKWORK_SOURCE_DIR}/tools/host/utf8.rc)
  elseif(WIN32)
    target_sources(${program} PRIVATE ${TICKWORK_SOURCE_DIR}/tools/host/utf8.manifest)
  endif()
endfunction()

# Most of a file's time goes on headers that its neighbours include too. A user's game is left out:
# it is edited far more often than it is built from clean.
function(tickwork_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TICKWORK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()
