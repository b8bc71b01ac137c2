// The C++ functions that scripts can call.
#pragma once

#include <string_view>
#include <vector>

#include <tickwork/lua/function.hpp>

#include "vm.hpp"

namespace tw::lua {

/// "Entity:push(impulse)", or "physics.ray(from: tw.Vec2) -> boolean", taken apart.
struct Signature {
  explicit Signature(std::string_view text);

  std::string_view owner;  ///< Empty for one of `tw` itself.
  std::string_view name;
  std::string_view parameters;
  std::string_view result;
  bool is_method = false;
};

/// By signature, whatever the order of linking.
[[nodiscard]] std::vector<const Function*> list_functions();

/// Makes `tw`, and the tables of methods.
void open_functions(lua_State* state);

/// False, having pushed nothing, if the type has no method of the name at `key`.
[[nodiscard]] bool push_method(lua_State* state, std::string_view owner, int key);
/// An empty one if it has none.
void push_methods(lua_State* state, std::string_view owner);
[[nodiscard]] std::vector<std::string_view> method_names(lua_State* state, std::string_view owner);

/// Fills the metatable on top of the stack, and hides it from scripts.
void set_events(lua_State* state, const luaL_Reg* events, const char* name);

// A linker would leave out a file that has only statics, so each such file has one of these.
void link_entity_functions();
void link_math_functions();
void link_process_functions();
void link_wait_functions();
void link_world_functions();

}  // namespace tw::lua
