#include "sandbox.hpp"

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/core/log.hpp>

#include "errors.hpp"
#include "functions.hpp"
#include "handles.hpp"
#include "references.hpp"
#include "tuples.hpp"

namespace tw::lua {
namespace {

constexpr std::int64_t instructions_per_print = 2000;

/// Its upvalues are the table or reference, the keys that it had, and how many have been given.
int next_of_listed_keys(lua_State* state) {
  constexpr int holder = lua_upvalueindex(1);
  lua_Integer given_count = lua_tointeger(state, lua_upvalueindex(3));
  while (lua_rawgeti(state, lua_upvalueindex(2), ++given_count) != LUA_TNIL) {
    lua_pushvalue(state, -1);
    const int type =
        lua_istable(state, holder) ? lua_rawget(state, holder) : lua_gettable(state, holder);
    if (type != LUA_TNIL) {
      lua_pushinteger(state, given_count);
      lua_replace(state, lua_upvalueindex(3));
      return 2;
    }
    lua_pop(state, 2);
  }
  return 1;
}

int ordered_pairs(lua_State* state) {
  lua_settop(state, 1);
  if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
    lua_insert(state, 1);
    lua_call(state, 1, 3);
    return 3;
  }
  if (is_reference(state, 1)) {
    push_keys_of_reference(state, 1);
  } else {
    luaL_checktype(state, 1, LUA_TTABLE);
    push_ordered_keys(state, 1);
  }
  lua_pushinteger(state, 0);
  lua_pushcclosure(state, &next_of_listed_keys, 3);
  return 1;
}

int ordered_next(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 2);
  if (next_in_order(state, 1)) return 2;
  lua_pushnil(state);
  return 1;
}

int set_plain_metatable(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  luaL_argexpected(state, lua_isnil(state, 2) || lua_istable(state, 2), 2, "nil or table");
  lua_settop(state, 2);
  if (luaL_getmetafield(state, 1, "__metatable") != LUA_TNIL) {
    fail("lua.error", {"cannot change a protected metatable"});
  }
  for (const char* event : {"__gc", "__mode"}) {
    lua_pushstring(state, event);
    if (lua_istable(state, 2) && lua_rawget(state, 2) != LUA_TNIL) {
      fail("lua.sandbox", {event, " would let a script see when garbage is collected"},
           {"Use a <close> variable, or on_disable."});
    }
    lua_pop(state, 1);
  }
  lua_setmetatable(state, 1);
  return 1;
}

int print_to_log(lua_State* state) {
  const AllowHeap allow;
  spend(state, instructions_per_print);
  std::string line;
  for (int index = 1, count = lua_gettop(state); index <= count; ++index) {
    luaL_tolstring(state, index, nullptr);
    line += concat({index == 1 ? "" : "\t", text_at(state, -1)});
    lua_pop(state, 1);
  }
  spend(state, std::ssize(line));
  const Place place = running_place(state);
  log(Severity::note, {place.file, ':', place.line, ": ", line});
  return 0;
}

int draw_from_stream(lua_State* state) {
  Vm& vm = vm_of(state);
  Random& stream = vm.view != nullptr ? vm.view_random : random("lua");
  const int count = lua_gettop(state);
  const std::uint64_t bits = stream.next();
  if (count == 0) return give(state, static_cast<double>(bits >> 11U) * 0x1p-53);
  const lua_Integer low = count > 1 ? luaL_checkinteger(state, 1) : 1;
  const lua_Integer high = luaL_checkinteger(state, count > 1 ? 2 : 1);
  luaL_argcheck(state, low <= high, count, "interval is empty");
  const auto span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  const std::uint64_t drawn = static_cast<std::uint64_t>(low) + (span != 0 ? bits % span : bits);
  return give(state, static_cast<std::int64_t>(drawn));
}

/// Repeating nothing takes no memory, so nothing else would stop a huge count.
int repeat_text(lua_State* state) {
  if (luaL_checkinteger(state, 2) > 0) {
    spend(state, std::min<lua_Integer>(lua_tointeger(state, 2), INT64_MAX / 4) / 16);
  }
  return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

int refuse_library_call(lua_State* state) {
  fail("lua.sandbox", {"scripts have no ", text_at(state, lua_upvalueindex(1))},
       {"They reach no file, clock or collector, so that every machine gets the same result. Use "
        "require, tw.data, tw.tick and tw.random."});
}

void push_refusal(lua_State* state, const char* name) {
  lua_pushstring(state, name);
  lua_pushcclosure(state, &refuse_library_call, 1);
}

void refuse_in(lua_State* state, const char* library, std::initializer_list<const char*> names) {
  lua_getglobal(state, library);
  for (const char* name : names) {
    push_refusal(state, name);
    lua_setfield(state, -2, name);
  }
  lua_pop(state, 1);
}

void open_library(lua_State* state) {
  constexpr luaL_Reg libraries[] = {{"_G", &luaopen_base},     {"coroutine", &luaopen_coroutine},
                                    {"table", &luaopen_table}, {"string", &luaopen_string},
                                    {"utf8", &luaopen_utf8},   {"math", &luaopen_math}};
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(state, library.name, library.func, 1);
    lua_pop(state, 1);
  }
  refuse_in(state, "_G", {"collectgarbage", "dofile", "load", "loadfile", "warn"});
  refuse_in(state, "coroutine", {"running"});
  refuse_in(state, "math", {"randomseed"});
  refuse_in(state, "string", {"dump"});
  for (const char* library : {"debug", "io", "os", "package"}) {
    lua_newtable(state);
    lua_newtable(state);
    push_refusal(state, library);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
    lua_setglobal(state, library);
  }

  lua_register(state, "next", &ordered_next);
  lua_register(state, "pairs", &ordered_pairs);
  lua_register(state, "print", &print_to_log);
  lua_register(state, "require", &require_module);
  lua_register(state, "setmetatable", &set_plain_metatable);
  lua_getglobal(state, "math");
  lua_pushcfunction(state, &draw_from_stream);
  lua_setfield(state, -2, "random");
  lua_getglobal(state, "string");
  lua_getfield(state, -1, "rep");
  lua_pushcclosure(state, &repeat_text, 1);
  lua_setfield(state, -2, "rep");
  lua_pop(state, 2);
}

}  // namespace

void open_sandbox(lua_State* state) {
  open_library(state);
  open_handles(state);
  open_tuples(state);
  open_references(state);
  open_functions(state);
  constexpr luaL_Reg no_events{};
  push_kept(state, Kept::field_metatable);
  set_events(state, &no_events, "field");
  lua_pop(state, 1);
}

}  // namespace tw::lua
