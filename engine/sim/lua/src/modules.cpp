// Compiling scripts, and `require`.

#include <algorithm>

#include <tickwork/core/heap_watch.hpp>

#include "sandbox.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

// A module is a table of these. While it runs it has neither.
constexpr int chunk_slot = 1;
constexpr int result_slot = 2;

/// "src/enemies/bat.lua" gives "src.enemies.bat".
std::string module_name_of(std::string_view path) {
  if (path.ends_with(".lua")) path.remove_suffix(4);
  std::string name(path);
  std::ranges::replace(name, '/', '.');
  return name;
}

/// Replaces the module on top of the stack by its result.
void run_module(lua_State* state, std::string_view name) {
  const int entry = lua_gettop(state);
  if (lua_rawgeti(state, entry, chunk_slot) == LUA_TFUNCTION) {
    lua_pushnil(state);
    lua_rawseti(state, entry, chunk_slot);
    lua_call(state, 0, 1);
    if (lua_isnil(state, -1)) lua_pushboolean(state, 1);
    lua_rawseti(state, entry, result_slot);
  }
  if (lua_rawgeti(state, entry, result_slot) == LUA_TNIL) {
    fail("lua.require_loop", {"'", name, "' is required before it has run to its end"},
         {"Move what two scripts both need into a third."});
  }
  lua_replace(state, entry);
  lua_settop(state, entry);
}

}  // namespace

void compile(lua_State* state, const Script& script) {
  const std::string name = "@" + script.path;
  const std::string& text = script.source;
  const int status = luaL_loadbufferx(state, text.data(), text.size(), name.c_str(), "t");
  if (status == LUA_ERRMEM) lua_error(state);
  if (status == LUA_OK) return;
  const std::string_view message = text_argument(state, -1, "a syntax error");
  // Lua gives no place for code that nests too deep.
  const bool has_place = message.find(".lua:") != std::string_view::npos;
  fail("lua.syntax", {has_place ? "" : concat({script.path, ":1: "}), message});
}

void run_scripts(lua_State* state, std::span<const Script> scripts) {
  push_kept(state, Kept::modules);
  const int modules = lua_gettop(state);
  lua_newtable(state);
  lua_Integer count = 0;
  for (const Script& script : scripts) {
    lua_createtable(state, 2, 0);
    compile(state, script);
    lua_rawseti(state, -2, chunk_slot);
    const std::string whole = module_name_of(script.path);
    for (const std::string& name : {whole, whole.substr(whole.find('.') + 1)}) {
      lua_pushvalue(state, -1);
      lua_setfield(state, modules, name.c_str());
    }
    lua_rawseti(state, -2, ++count);
  }
  count = 0;
  for (const Script& script : scripts) {
    lua_rawgeti(state, -1, ++count);
    run_module(state, script.path);
    lua_pop(state, 1);
  }
  lua_pop(state, 2);
}

int require_module(lua_State* state) {
  const AllowHeap allow;
  const std::string_view wanted = text_argument(state, 1, "the name of a script");
  std::string name(wanted);
  std::ranges::replace(name, '/', '.');
  push_kept(state, Kept::modules);
  const int modules = lua_gettop(state);
  if (lua_getfield(state, modules, name.c_str()) != LUA_TNIL) {
    run_module(state, wanted);
    return 1;
  }
  std::vector<std::string_view> names;
  for (; lua_next(state, modules) != 0; lua_pop(state, 1)) names.push_back(text_at(state, -2));
  std::ranges::sort(names);
  fail("lua.unknown_module", {"the game has no script '", wanted, "'"},
       {suggest_name(wanted, names)});
}

}  // namespace tw::lua
