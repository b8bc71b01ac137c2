#include "functions.hpp"

#include <algorithm>

#include <tickwork/core/heap_watch.hpp>

#include "values.hpp"

namespace tw::lua {
namespace {

constexpr std::int64_t instructions_per_call = 10;

// Written only before `main`.
constinit const Function* newest_function = nullptr;

int call_bound(lua_State* state) {
  const auto& function = *static_cast<const Function*>(lua_touserdata(state, lua_upvalueindex(1)));
  spend(state, instructions_per_call);
  // An argument that was left out must not be taken for a value that is pushed later.
  lua_settop(state, static_cast<int>(function.tw_parameters.size()));
  return function.tw_call(state, function.tw_body);
}

int refuse_in_view(lua_State* state) {
  const auto& function = *static_cast<const Function*>(lua_touserdata(state, lua_upvalueindex(1)));
  fail("lua.wrong_side", {"a view cannot call ", Signature(function.tw_signature).name},
       {"A view changes the game only through input and tw.submit."});
}

std::vector<std::string_view> names_in(lua_State* state, int table) {
  std::vector<std::string_view> names;
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
    if (lua_type(state, -2) == LUA_TSTRING) names.push_back(text_at(state, -2));
  }
  std::ranges::sort(names);
  return names;
}

int refuse_unknown_function(lua_State* state) {
  const AllowHeap allow;
  const std::string_view name = text_argument(state, 2, "the name of a function");
  const std::vector<std::string_view> names = names_in(state, 1);
  const std::string_view near = nearest_name(name, names);
  fail("lua.unknown_function", {"there is no function or group of them called '", name, "' here"},
       {near.empty() ? "Those that draw, or read a device, are for views alone."
                     : concat({"Did you mean '", near, "'?"})});
}

/// Replaces the table on top of the stack by its member of that name, which it makes if need be.
void enter_table(lua_State* state, std::string_view name, int metatable) {
  binding::push_text(state, name);
  if (lua_rawget(state, -2) == LUA_TNIL) {
    lua_pop(state, 1);
    lua_newtable(state);
    lua_pushvalue(state, metatable);
    lua_setmetatable(state, -2);
    binding::push_text(state, name);
    lua_pushvalue(state, -2);
    lua_rawset(state, -4);
  }
  lua_replace(state, -2);
}

void push_function(lua_State* state, const Function& function) {
  const bool is_refused = function.tw_side == Side::game && vm_of(state).view != nullptr;
  if (function.tw_raw.call != nullptr && !is_refused) {
    lua_pushcfunction(state, function.tw_raw.call);
    return;
  }
  lua_pushlightuserdata(state, const_cast<Function*>(&function));
  lua_pushcclosure(state, is_refused ? &refuse_in_view : &call_bound, 1);
}

}  // namespace

Function::Function(const char* signature, const char* description, binding::Raw body,
                   Side side) noexcept
    : tw_signature(signature),
      tw_description(description),
      tw_side(side),
      tw_raw(body),
      tw_next(std::exchange(newest_function, this)) {}

Signature::Signature(std::string_view text) {
  constexpr std::string_view arrow = ") -> ";
  const std::size_t opening = text.find('(');
  const std::size_t closing = std::min(text.rfind(arrow), text.size() - 1);
  TW_ASSERT(opening < closing && text[closing] == ')', "'", text, "' is not a signature");
  parameters = text.substr(opening + 1, closing - opening - 1);
  result = text.substr(std::min(closing + arrow.size(), text.size()));
  name = text.substr(0, opening);
  if (const std::size_t joint = name.find_last_of(":."); joint != std::string_view::npos) {
    is_method = name[joint] == ':';
    owner = name.substr(0, joint);
    name.remove_prefix(joint + 1);
  }
}

std::vector<const Function*> list_functions() {
  link_entity_functions();
  link_math_functions();
  link_process_functions();
  link_wait_functions();
  link_world_functions();
  std::vector<const Function*> functions;
  for (const Function* each = newest_function; each != nullptr; each = each->tw_next) {
    functions.push_back(each);
  }
  std::ranges::sort(functions, {}, &Function::tw_signature);
  return functions;
}

void open_functions(lua_State* state) {
  constexpr luaL_Reg events[] = {{"__index", &refuse_unknown_function}, {nullptr, nullptr}};
  lua_newtable(state);
  set_events(state, events, "functions");
  const int strict = lua_gettop(state);
  lua_pushnil(state);
  const int lenient = lua_gettop(state);

  for (const Function* function : list_functions()) {
    // Only a player with a window has those, and they must not count against a world's memory.
    if (function->tw_side == Side::view && vm_of(state).view == nullptr) continue;
    const Signature signature(function->tw_signature);
    if (signature.is_method) {
      push_kept(state, Kept::methods);
    } else {
      lua_pushglobaltable(state);
      enter_table(state, "tw", strict);
    }
    if (!signature.owner.empty()) {
      enter_table(state, signature.owner, signature.is_method ? lenient : strict);
    }
    binding::push_text(state, signature.name);
    push_function(state, *function);
    lua_rawset(state, -3);
    lua_pop(state, 1);
  }
  lua_pop(state, 2);
}

void push_methods(lua_State* state, std::string_view owner) {
  push_kept(state, Kept::methods);
  binding::push_text(state, owner);
  if (lua_rawget(state, -2) == LUA_TNIL) {
    lua_pop(state, 1);
    lua_newtable(state);
  }
  lua_replace(state, -2);
}

bool push_method(lua_State* state, std::string_view owner, int key) {
  push_methods(state, owner);
  lua_pushvalue(state, key);
  if (lua_rawget(state, -2) != LUA_TNIL) return true;
  lua_pop(state, 2);
  return false;
}

std::vector<std::string_view> method_names(lua_State* state, std::string_view owner) {
  push_methods(state, owner);
  std::vector<std::string_view> names = names_in(state, lua_gettop(state));
  lua_pop(state, 1);
  return names;
}

void set_events(lua_State* state, const luaL_Reg* events, const char* name) {
  luaL_setfuncs(state, events, 0);
  lua_pushstring(state, name);
  lua_setfield(state, -2, "__metatable");
}

}  // namespace tw::lua
