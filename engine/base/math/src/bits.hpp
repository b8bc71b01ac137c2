#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

// The functions of this module work in doubles and round once at the end. That leaves so many spare
// bits that plain Taylor series, whose terms the compiler works out, are accurate enough.

namespace tw::math_detail {

inline constexpr std::uint32_t sign_bit = 0x80000000U;

constexpr std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
constexpr bool has_sign(float value) { return (bits_of(value) & sign_bit) != 0; }
constexpr float with_sign_of(float magnitude, float source) {
  return std::bit_cast<float>((bits_of(magnitude) & ~sign_bit) | (bits_of(source) & sign_bit));
}

/// For a magnitude below 2^51.
constexpr double nearest_whole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }

constexpr double factorial(std::size_t count) {
  double product = 1;
  for (std::size_t factor = 2; factor <= count; ++factor) product *= static_cast<double>(factor);
  return product;
}

template <std::size_t Count, class Term>
consteval std::array<double, Count> series(Term term) {
  std::array<double, Count> terms{};
  for (std::size_t power = 0; power < Count; ++power) terms[power] = term(power);
  return terms;
}

template <std::size_t Count>
constexpr double evaluate(const std::array<double, Count>& terms, double x) {
  double sum = terms[Count - 1];
  for (std::size_t power = Count - 1; power > 0; --power) sum = (sum * x) + terms[power - 1];
  return sum;
}

/// 1, 1/3, 1/5...: the series of both atanh and, with its signs alternated, atan.
inline constexpr auto odd_reciprocals =
    series<9>([](std::size_t power) { return 1 / static_cast<double>((2 * power) + 1); });

}  // namespace tw::math_detail
