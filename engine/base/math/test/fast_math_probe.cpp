// Compiled with -ffast-math, on purpose.
#include <tickwork/math/self_test.hpp>

tw::FloatProbe probe_with_fast_math() { return tw::probe_floats(); }
