tickwork_module(math USES core)

# Optimised even in a debug build, where the series would otherwise cost ten times what libm does.
set_source_files_properties(src/exponential.cpp src/rounding.cpp src/trigonometry.cpp
                            PROPERTIES COMPILE_OPTIONS -O2)
