// Vectors, colours and rectangles: a few floats that a script cannot change.
#pragma once

#include <array>
#include <string_view>

#include "values.hpp"

namespace tw::lua {

struct TupleKind {
  std::string_view name;  ///< As scripts spell it.
  TypeRef type;
  std::size_t count;
  std::array<std::string_view, 4> part_names;
};

struct Tuple {
  const TupleKind* kind = nullptr;
  std::array<float, 4> parts{};

  explicit operator bool() const { return kind != nullptr; }
};

/// Empty for any other value.
[[nodiscard]] Tuple tuple_at(lua_State* state, int index);

[[nodiscard]] bool is_tuple_type(const Type& type);
// These two are false, and do nothing, for any other type.
[[nodiscard]] bool push_as_tuple(lua_State* state, const Type& type, const void* value);
[[nodiscard]] bool read_as_tuple(lua_State* state, int index, const Type& type, void* value,
                                 Label label);

// A `vec2` shares its metatable with handles, which passes these on.
int index_tuple(lua_State* state);
int show_tuple(lua_State* state);
int refuse_to_change_tuple(lua_State* state);
/// To the table on top of the stack.
void add_tuple_operators(lua_State* state);

void open_tuples(lua_State* state);

}  // namespace tw::lua
