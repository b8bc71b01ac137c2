// Between Lua's values and described ones.
#pragma once

#include <string_view>

#include <tickwork/json/json.hpp>
#include <tickwork/lua/function.hpp>

#include "spots.hpp"
#include "value.hpp"
#include "vm.hpp"

namespace tw::lua {

/// What an error calls a value: a field's name, or else the number of an argument.
struct Label {
  std::string_view name;
  int argument = 0;
};

[[noreturn]] void fail_wrong_type(lua_State* state, int index, Label label,
                                  std::string_view wanted);
[[nodiscard]] std::string_view text_argument(lua_State* state, int index, std::string_view what);
/// Faults where tables nest too deep, or hold themselves.
void require_depth(lua_State* state);

[[nodiscard]] bool is_process_handle(const Type& type);

/// As plain tables.
void push_copy(lua_State* state, const Spot& whole);
/// A copy of any Lua value, in which each reference has become plain tables.
void push_plain(lua_State* state, int index);

/// A field that a table leaves out keeps its value. After a fault the value may be partly read.
void read_value(lua_State* state, int index, const Spot& spot, Label label);
/// It can be assigned.
[[nodiscard]] Value read_new_value(lua_State* state, int index, const Type& type, Label label);
/// A script's `=`. A fault changes nothing, except in a model, whose command it reverts.
void assign_value(lua_State* state, int index, const Spot& spot, Label label);

// For the types that have only a written form.
void push_written(lua_State* state, const Type& type, const void* value);
void read_written(lua_State* state, int index, const Type& type, void* value, Label label);
void push_json(lua_State* state, const Json& json);

template <class T>
[[nodiscard]] T argument(lua_State* state, int index) {
  return binding::Passed<T>::read(state, index);
}

/// Gives 1, for a function that returns it.
template <class T>
int give(lua_State* state, const T& value) {
  binding::push_result(state, type_of<T>(), &value);
  return 1;
}

}  // namespace tw::lua
