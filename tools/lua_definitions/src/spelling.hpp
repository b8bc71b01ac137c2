#pragma once

#include <string>
#include <string_view>

#include <tickwork/json/json.hpp>

// How the language server spells what a schema holds. A game's own text never becomes code.

namespace tw::definitions {

[[nodiscard]] std::string class_name(std::string_view name);
/// `name`, or `["any text"]`.
[[nodiscard]] std::string field_name(std::string_view name);
[[nodiscard]] std::string quoted(std::string_view text);
[[nodiscard]] std::string one_line(std::string_view text);

/// "list<Vec2>" is "tw.Vec2[]". `types` is the schema's table, and what it lacks is "any".
[[nodiscard]] std::string type_name(std::string_view schema_type, const Json& types);
/// Whether the type has a class of the engine's own, such as tw.Vec2.
[[nodiscard]] bool is_built_in(std::string_view schema_type);

}  // namespace tw::definitions
