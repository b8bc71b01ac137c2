#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>

// A path leads to one value in a state's JSON: `processes.Boss#12.fields.health`, `items[3]`. A key
// that is empty, or holds any of `.[]"`, is written in brackets and quotes: `keys["a.b"]`.

namespace tw {

struct FieldDifference {
  std::string path;
  std::optional<Json> before;  ///< Empty where that side has no such value.
  std::optional<Json> after;
};

/// The deepest values that differ, in the order of `before`, up to `limit` of them. A short list of
/// numbers, such as a position, counts as one value. Objects whose keys differ only in order are
/// reported as lists of those keys, since order is state.
[[nodiscard]] std::vector<FieldDifference> diff_states(const Json& before, const Json& after,
                                                       std::size_t limit = 1000);

/// Null if the state has no such value. An error if `path` is not well formed.
[[nodiscard]] Result<const Json*> find_at_path(const Json& state, std::string_view path);

/// Adds a key to a path, in quotes if it needs them.
void append_key(std::string& path, std::string_view key);

/// "path: before -> after"
[[nodiscard]] std::string to_string(const FieldDifference& difference);

}  // namespace tw
