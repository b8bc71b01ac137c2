#pragma once

#include <string>
#include <string_view>

#include <tickwork/json/json.hpp>

namespace tables {

/// A list with an object for each row of a CSV file, whose first line names the columns. A cell
/// that is a number becomes one, unless it is in quotes. `file` labels places.
[[nodiscard]] tw::Result<tw::Json> read_table(std::string_view text, const std::string& file);

}  // namespace tables
