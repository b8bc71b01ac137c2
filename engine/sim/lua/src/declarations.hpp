// What the tops of the scripts have declared, as one Lua state has it.
#pragma once

#include <cstdint>
#include <string_view>

#include "vm.hpp"

namespace tw::lua {

enum class Kind : std::uint8_t {
  process,
  state,
  action,
  message,
  behaviour,
  installer,
  key,
  tag,
  shared,
  model,
  command,
  view
};

struct Declaration {
  Kind kind = Kind::process;
  std::string_view name;  ///< It lasts as long as the state, like `file`.
  int owner = 0;          ///< The number of a state's or an action's process.
  std::string_view file;
  int line = 0;
};

/// They are numbered from 1.
[[nodiscard]] int declaration_count(lua_State* state);
[[nodiscard]] Declaration declaration_numbered(lua_State* state, int number);
/// For a key, that is a table with one field, `value`.
void push_declared_table(lua_State* state, int number);
/// 0 unless the value is what a declaration returned.
[[nodiscard]] int declaration_at(lua_State* state, int index);

[[nodiscard]] std::string_view name_of(Kind kind);

/// The value must be a name, or else a declaration of that kind.
[[nodiscard]] std::string_view declared_name(lua_State* state, int index, Kind kind);

}  // namespace tw::lua
