# Tests of the build itself and of its guards, which drive CMake and the compilers from Python.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM stem)
  string(REPLACE test_ "" name ${stem})
  add_test(NAME ${name} COMMAND ${TICKWORK_PYTHON} ${script})
  set(environment PYTHONPATH=${TICKWORK_SOURCE_DIR}/scripts
      TICKWORK_BINARY_DIR=${TICKWORK_BINARY_DIR} CXX=${CMAKE_CXX_COMPILER})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()
