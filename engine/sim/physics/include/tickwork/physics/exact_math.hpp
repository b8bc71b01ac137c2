#pragma once

// Sends a physics library's calls of libm to the engine's maths. It is forced into each of the
// library's files, and goes first in each of ours that includes the library's headers.

#include <cmath>

#include <math.h>  // NOLINT(modernize-deprecated-headers)

namespace tw {

// Declared again, so that editing the maths' header does not compile the libraries anew.
// NOLINTBEGIN(readability-redundant-declaration)
float sin(float angle);
float cos(float angle);
float tan(float angle);
float asin(float value);
float acos(float value);
float atan(float value);
float atan2(float y, float x);
float exp(float value);
float log(float value);
float pow(float base, float exponent);
float fmod(float value, float divisor);
// NOLINTEND(readability-redundant-declaration)

}  // namespace tw

#define sinf ::tw::sin
#define cosf ::tw::cos
#define tanf ::tw::tan
#define asinf ::tw::asin
#define acosf ::tw::acos
#define atanf ::tw::atan
#define atan2f ::tw::atan2
#define expf ::tw::exp
#define logf ::tw::log
#define powf ::tw::pow
#define fmodf ::tw::fmod
