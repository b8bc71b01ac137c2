#include "exact_numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <string_view>

#include <tickwork/math/scalar.hpp>

namespace tw::lua::exact {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
// The head ends in zeros, so that its product with an exponent is exact.
constexpr double log_two_head = 0x1.62e42feep-1;
constexpr double log_two_tail = 0x1.a39ef35793c76p-33;
constexpr double log_two = log_two_head + log_two_tail;
constexpr double log_ten = 2.30258509299404568402;

bool is_positive_and_finite(double value) { return value > 0 && value < endless; }

/// Gives the logarithm of what is left of `value` once it has been brought near 1 by `doublings`.
double log_of_rest(double value, int& doublings) {
  double rest = std::frexp(value, &doublings);
  if (rest < 0.70710678118654752440) {
    rest *= 2;
    --doublings;
  }
  const double ratio = (rest - 1) / (rest + 1);
  double sum = 0;
  for (int odd = 23; odd >= 1; odd -= 2) sum = (sum * ratio * ratio) + (1.0 / odd);
  return 2 * ratio * sum;
}

double whole_power(double base, unsigned exponent) {
  double result = 1;
  for (; exponent != 0; exponent >>= 1U, base *= base) {
    if ((exponent & 1U) != 0) result *= base;
  }
  return result;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

int take_number(const char*& text) {
  int number = 0;
  for (; is_digit(*text); ++text) number = (number * 10) + (*text - '0');
  return number;
}

std::chars_format format_named(char letter) {
  if (letter == 'f') return std::chars_format::fixed;
  return letter == 'e' || letter == 'E' ? std::chars_format::scientific
                                        : std::chars_format::general;
}

}  // namespace

double sqrt(double value) { return value >= 0 ? __builtin_sqrt(value) : no_number; }

double exp(double value) {
  if (std::isnan(value)) return no_number;
  if (value > 710) return endless;
  if (value < -746) return 0;
  const double doublings = std::floor((value / log_two) + 0.5);
  const double rest = (value - (doublings * log_two_head)) - (doublings * log_two_tail);
  double sum = 1;
  for (int power = 14; power >= 1; --power) sum = 1 + (sum * rest / power);
  // The first product is exact, so a tiny result is rounded once, and by the processor.
  const int half = static_cast<int>(doublings) / 2;
  return std::ldexp(sum, half) * std::ldexp(1.0, static_cast<int>(doublings) - half);
}

double log(double value) {
  if (value == 0) return -endless;
  if (!is_positive_and_finite(value)) return value > 0 ? endless : no_number;
  int doublings = 0;
  const double rest = log_of_rest(value, doublings);
  return (doublings * log_two_head) + (rest + (doublings * log_two_tail));
}

double log2(double value) {
  if (!is_positive_and_finite(value)) return log(value);
  int doublings = 0;
  const double rest = log_of_rest(value, doublings);
  return doublings + (rest / log_two);
}

double log10(double value) {
  const double result = log(value) / log_ten;
  const double whole = std::floor(result + 0.5);
  return pow(10, whole) == value ? whole : result;
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return no_number;
  if (exponent == 0.5) return sqrt(base);
  const bool is_whole = std::floor(exponent) == exponent;
  if (is_whole && std::fabs(exponent) <= 1024) {
    const double power = whole_power(base, static_cast<unsigned>(std::fabs(exponent)));
    if (exponent > 0) return power;
    if (std::fabs(power) < endless) return 1 / power;
  }
  if (base < 0 && !is_whole) return no_number;
  const double size = base == -1 ? 1 : exp(log(std::fabs(base)) * exponent);
  return base < 0 && std::fabs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

double sin(double angle) { return tw::sin(static_cast<float>(angle)); }
double cos(double angle) { return tw::cos(static_cast<float>(angle)); }
double tan(double angle) { return tw::tan(static_cast<float>(angle)); }
double asin(double value) { return tw::asin(static_cast<float>(value)); }
double acos(double value) { return tw::acos(static_cast<float>(value)); }
double atan2(double y, double x) { return tw::atan2(static_cast<float>(y), static_cast<float>(x)); }

int print(char* out, std::size_t size, const char* format, double value) {
  const std::string_view flags(format + 1, std::strspn(format + 1, "-+ #0"));
  const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
  const char* rest = flags.data() + flags.size();
  const int width = take_number(rest);
  const int precision = *rest == '.' ? take_number(++rest) : 6;

  char* end = out;
  if (!std::isnan(value) && std::signbit(value)) {
    *end++ = '-';
  } else if (has('+') || has(' ')) {
    *end++ = has('+') ? '+' : ' ';
  }
  char* const digits = end;
  if (std::isfinite(value)) {
    end = std::to_chars(end, out + size - 1, std::fabs(value), format_named(*rest), precision).ptr;
  } else {
    end = std::copy_n(std::isnan(value) ? "nan" : "inf", 3, end);
  }
  if (*rest == 'E' || *rest == 'G') {
    std::for_each(digits, end, [](char& letter) { letter -= letter >= 'a' ? 'a' - 'A' : 0; });
  }

  const auto padding = std::max<std::ptrdiff_t>(width - (end - out), 0);
  const bool with_zeros = has('0') && !has('-') && std::isfinite(value);
  char* const gap = has('-') ? end : (with_zeros ? digits : out);
  std::copy_backward(gap, end, end + padding);
  std::fill_n(gap, padding, with_zeros ? '0' : ' ');
  end[padding] = '\0';
  return static_cast<int>(end + padding - out);
}

double parse(const char* text, char** end) {
  *end = const_cast<char*>(text);
  const char* first = text + std::strspn(text, " \f\n\r\t\v");
  const bool negative = *first == '-';
  if (negative || *first == '+') ++first;
  if (!is_digit(*first) && *first != '.') return 0;

  double value = 0;
  const auto [last, error] = std::from_chars(first, first + std::strlen(first), value);
  if (error == std::errc::invalid_argument) return 0;
  if (error == std::errc::result_out_of_range) {
    const std::string_view number(first, last);
    const bool has_exponent = number.find_first_of("eE") != std::string_view::npos;
    const bool tiny = has_exponent ? number.find('-') != std::string_view::npos
                                   : number[number.find_first_not_of('0')] == '.';
    value = tiny ? 0 : endless;
  }
  *end = const_cast<char*>(last);
  return negative ? -value : value;
}

}  // namespace tw::lua::exact
