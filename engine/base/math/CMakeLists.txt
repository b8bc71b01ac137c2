tickwork_module(math USES core TEST_USES hash)

# Optimised even in a debug build, where the series would otherwise cost ten times what libm does.
set_source_files_properties(src/exponential.cpp src/rounding.cpp src/trigonometry.cpp
                            PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(
  test/fast_math_probe.cpp PROPERTIES COMPILE_OPTIONS "-O2;${TICKWORK_GNU}-ffast-math;-w"
  SKIP_PRECOMPILE_HEADERS ON)
