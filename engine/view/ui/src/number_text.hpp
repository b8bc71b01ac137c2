#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tickwork/ui/controls.hpp>

namespace tw::ui {

/// Reads a number, or a sum with + - * / and brackets. A comma is a decimal point too. Nothing
/// unless all the text is one, with a finite result.
[[nodiscard]] std::optional<double> evaluate_sum(std::string_view text);
/// Short enough for a field: at most three decimals, unless that would hide it all.
[[nodiscard]] std::string shown_number(double value);
/// Without the dust that adding steps of 0.1 leaves.
[[nodiscard]] double round_to_step(double value, double step);
/// NaN gives the nearest to 0.
[[nodiscard]] double within_range(double value, const NumberRange& range);

}  // namespace tw::ui
