#pragma once

#include <cstddef>

// What Lua would ask of libm, printf and strtod, with the same results on every machine and in
// every locale.

namespace tw::lua::exact {

// Within a few units in the last place of a double.
double sqrt(double value);
double exp(double value);
double log(double value);
/// These two are exact for whole powers of their base.
double log2(double value);
double log10(double value);
/// Exact for a whole exponent, wherever a double can hold the result. Otherwise to about 13 digits.
double pow(double base, double exponent);

// These have a float's precision, and give what C++ gameplay gets.
double sin(double angle);
double cos(double angle);
double tan(double angle);
double asin(double value);
double acos(double value);
double atan2(double y, double x);

/// `format` is one conversion of printf: e, f or g. A NaN has no sign.
int print(char* out, std::size_t size, const char* format, double value);
/// As strtod, for decimals alone.
double parse(const char* text, char** end);

}  // namespace tw::lua::exact
