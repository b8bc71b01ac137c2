// A record, list or map in declared state, as a script holds it: the way there, and no address.
#pragma once

#include <cstdint>
#include <string_view>

#include "spots.hpp"
#include "vm.hpp"

namespace tw::lua {

enum class Root : std::uint8_t { none, shared, model };

[[nodiscard]] bool is_reference(lua_State* state, int index);
/// Faults if its place has gone.
[[nodiscard]] Spot locate(lua_State* state, int index);

/// `holder` and `key` are the handle or reference, and the key, that led to the spot.
void push_member(lua_State* state, const Spot& spot, int holder, int key);

void push_root(lua_State* state, Root root, std::string_view name);
/// Empty unless the value is a model's root.
[[nodiscard]] std::string_view model_name_at(lua_State* state, int index);

/// Pushes a list of a reference's keys.
void push_keys_of_reference(lua_State* state, int index);

void open_references(lua_State* state);

}  // namespace tw::lua
