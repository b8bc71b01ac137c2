// From what a script writes in `fields` to types and defaults.
#pragma once

#include <string_view>
#include <vector>

#include "layout.hpp"
#include "vm.hpp"

namespace tw::lua {

/// A message holds no text, so a string there is a name.
enum class Strings : std::uint8_t { text, name };

/// The value is a table, or nil. They come in the order of their names. A record among them is
/// called after `owner`.
[[nodiscard]] std::vector<FieldPlan> plan_fields(lua_State* state, int index,
                                                 std::string_view owner,
                                                 Strings strings = Strings::text);
/// `type_name` is for a record.
[[nodiscard]] FieldPlan plan_field(lua_State* state, int index, std::string_view name,
                                   std::string_view type_name, Strings strings = Strings::text);

/// Whether it is one of the engine's that scripts know by name, such as "vec2".
[[nodiscard]] bool is_simple_type(const Type& type);

}  // namespace tw::lua
