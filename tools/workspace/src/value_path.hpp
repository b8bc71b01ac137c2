#pragma once

#include <span>
#include <string>
#include <vector>

#include <tickwork/json/json.hpp>
#include <tickwork/state/path_syntax.hpp>

namespace tw::editing {

using PathStep = path_syntax::Step<std::string>;
using ValuePath = std::vector<PathStep>;

[[nodiscard]] ValuePath parse_value_path(std::string_view text);
[[nodiscard]] std::string to_text(std::span<const PathStep> path);
/// Whether one leads to the other, or through it.
[[nodiscard]] bool overlap(std::span<const PathStep> first, std::span<const PathStep> second);

/// Null if there is nothing there.
[[nodiscard]] const Json* value_at(const Json& root, std::span<const PathStep> path);
/// Makes the objects on the way. A list on the way is first copied from `inherited`, if need be.
void set_at(Json& root, std::span<const PathStep> path, Json value, const Json* inherited);
/// False if there was nothing there.
bool erase_at(Json& root, std::span<const PathStep> path);

}  // namespace tw::editing
