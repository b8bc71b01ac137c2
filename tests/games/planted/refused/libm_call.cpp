// The tests copy this into src/, where the build must refuse it.

#include <cmath>

float bob_height(float seconds) { return std::sin(seconds); }
