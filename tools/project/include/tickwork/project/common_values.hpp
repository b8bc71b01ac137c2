#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <tickwork/hash/name.hpp>
#include <tickwork/json/json_reader.hpp>

// Values that several kinds of project file hold.

namespace tw {

/// Moves a failure into `problems`.
template <class T>
std::optional<T> report(Result<T> result, Diagnostics& problems) {
  if (result) return *std::move(result);
  problems.push_back(std::move(result.error()));
  return std::nullopt;
}

/// False for a file of a newer format, of which nothing more should be read.
[[nodiscard]] bool read_format(ObjectReader& file, Diagnostics& problems);

/// Fills `numbers` from a list of just that many. `shape` is for the message: "[x, y]".
[[nodiscard]] Result<> read_ints(const Json& value, std::string_view what, std::string_view shape,
                                 int min, int max, std::span<int> numbers);

/// Text that is not empty.
[[nodiscard]] Result<Name> read_name(const Json& value, std::string_view what);
[[nodiscard]] Result<Name> read_name(const JsonMember& member, std::string_view what);

}  // namespace tw
