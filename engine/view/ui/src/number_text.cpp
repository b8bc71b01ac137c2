#include "number_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <tickwork/core/text.hpp>

namespace tw::ui {
namespace {

/// Anything malformed gives NaN, which no later step can turn back into a number.
struct SumReader {
  static constexpr double malformed = std::numeric_limits<double>::quiet_NaN();
  std::string_view rest;

  bool take(char sign) {
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    if (!rest.starts_with(sign)) return false;
    rest.remove_prefix(1);
    return true;
  }

  double factor() {
    if (take('-')) return -factor();
    if (take('+')) return factor();
    if (take('(')) {
      const double inner = sum();
      return take(')') ? inner : malformed;
    }
    double value = malformed;
    const auto read = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    rest.remove_prefix(static_cast<std::size_t>(read.ptr - rest.data()));
    return value;
  }

  double product() {
    for (double value = factor();;) {
      if (take('*')) {
        value *= factor();
      } else if (take('/')) {
        const double divisor = factor();
        value = divisor != 0 ? value / divisor : malformed;
      } else {
        return value;
      }
    }
  }

  double sum() {
    for (double value = product();;) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }
};

}  // namespace

std::optional<double> evaluate_sum(std::string_view text) {
  constexpr std::size_t longest_sum = 256;  // Bounds the recursion too.
  if (text.size() > longest_sum) return std::nullopt;
  std::string dotted(text);
  std::ranges::replace(dotted, ',', '.');
  SumReader reader{dotted};
  const double value = reader.sum();
  if (!reader.rest.empty() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string shown_number(double value) {
  if (value == std::floor(value) && std::abs(value) < 1e18) return concat({to_int64(value)});
  if (std::abs(value) < 0.01 || std::abs(value) > 1e12) return concat({static_cast<float>(value)});
  return concat({std::round(value * 1000) / 1000});
}

double round_to_step(double value, double step) {
  if (step <= 0) return value;
  const double steps = std::round(value / step);
  const double per_unit = std::round(1 / step);
  return (std::abs((per_unit * step) - 1) < 1e-6 ? steps / per_unit : steps * step) + 0.0;
}

double within_range(double value, const NumberRange& range) {
  if (std::isnan(value)) value = 0;
  return clamp(range.whole ? std::round(value) : value, range.min, range.max);
}

}  // namespace tw::ui
