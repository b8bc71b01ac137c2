if(TICKWORK_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

# Declares the module in the current folder: include/ is public, src/ is compiled, and test/ becomes
# the program <name>_test. USES and PRIVATE_USES name modules; LINKS and PRIVATE_LINKS, libraries.
function(tickwork_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ""
                        "USES;PRIVATE_USES;LINKS;PRIVATE_LINKS;TEST_USES;TEST_LINKS")
  list(TRANSFORM arg_USES PREPEND tickwork::)
  list(TRANSFORM arg_PRIVATE_USES PREPEND tickwork::)
  list(TRANSFORM arg_TEST_USES PREPEND tickwork::)
  set(target tickwork_${name})
  set(warnings -Wall -Wextra -Wno-missing-field-initializers -Werror)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(${target} STATIC ${sources})
  add_library(tickwork::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC include PRIVATE src)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PUBLIC -ffp-contract=off -Werror=unused-result PRIVATE ${warnings})
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LINKS}
                        PRIVATE ${arg_PRIVATE_USES} ${arg_PRIVATE_LINKS})

  file(GLOB tests CONFIGURE_DEPENDS test/*.cpp)
  if(TICKWORK_TESTS AND tests)
    add_executable(${name}_test ${tests})
    target_include_directories(${name}_test PRIVATE src)
    target_compile_options(${name}_test PRIVATE ${warnings} -O0)
    target_link_libraries(${name}_test PRIVATE ${target} ${arg_TEST_USES} ${arg_TEST_LINKS}
                          GTest::gtest_main GTest::gmock)
    add_test(NAME ${name} COMMAND ${name}_test)
  endif()
endfunction()
