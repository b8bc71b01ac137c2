#include "declarations.hpp"

#include <algorithm>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/unicode.hpp>

#include "errors.hpp"
#include "references.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

constexpr std::size_t max_declared_name_bytes = 100;

enum Slot : std::uint8_t { kind_slot = 1, name_slot, owner_slot, file_slot, line_slot, table_slot };

struct KindRules {
  std::string_view name;
  std::array<std::string_view, 5> settings;
};

constexpr std::array<KindRules, 12> kind_rules{{
    {"process", {"fields", "arguments", "mask", "mailbox", "on"}},
    {"state", {"fields", "arguments", "on"}},
    {"action", {"fields"}},
    {"message", {"fields", "family"}},
    {"behaviour", {"fields", "runs_in_edit_mode"}},
    {"installer", {"fields"}},
    {"key", {"value"}},
    {"tag", {}},
    {"shared object", {"fields"}},
    {"model", {"fields"}},
    {"command", {"fields", "model", "from_players"}},
    {"view", {}},
}};

bool is_identifier(std::string_view name) {
  if (name.empty() || name.size() > max_declared_name_bytes) return false;
  if (name.front() >= '0' && name.front() <= '9') return false;
  while (!name.empty()) {
    const std::size_t size = utf8_character_size(name);
    const char lower = static_cast<char>(name.front() | 0x20);
    const bool is_digit = name.front() >= '0' && name.front() <= '9';
    if (size <= 1 && !is_digit && name.front() != '_' && (lower < 'a' || lower > 'z')) return false;
    name.remove_prefix(size);
  }
  return true;
}

void check_settings(lua_State* state, int table, const KindRules& rules) {
  std::vector<std::string_view> allowed(rules.settings.begin(), rules.settings.end());
  std::erase(allowed, "");
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
    const std::string_view name = text_argument(state, -2, "the name of a setting");
    if (lua_isfunction(state, -1) || std::ranges::find(allowed, name) != allowed.end()) continue;
    fail("lua.unknown_setting", {"a ", rules.name, " has no setting '", name, "'"},
         {suggest_name(name, allowed), " Its state goes in `fields`."});
  }
}

/// The stack holds the name, and then perhaps the table, which this leaves on top.
void record_declaration(lua_State* state, Kind kind, int owner) {
  const AllowHeap allow;
  const KindRules& rules = kind_rules.at(static_cast<std::size_t>(kind));
  if (vm_of(state).program != nullptr) {
    fail("lua.late_declaration", {"a ", rules.name, " can be declared only while scripts load"},
         {"Move this to the top level of the script."});
  }
  lua_settop(state, 2);
  if (!is_identifier(text_argument(state, 1, "the name"))) {
    fail_wrong_type(state, 1, {"the name"}, "at most 100 bytes of letters, digits and _");
  }
  if (lua_isnil(state, 2)) {
    lua_newtable(state);
    lua_replace(state, 2);
  }
  if (!lua_istable(state, 2) || declaration_at(state, 2) != 0) {
    fail_wrong_type(state, 2, {"the declaration"}, "a table of its own");
  }
  check_settings(state, 2, rules);
  if (kind <= Kind::state && lua_getfield(state, 2, "on") == LUA_TNIL) {
    lua_newtable(state);
    lua_setfield(state, 2, "on");
  }

  const int number = declaration_count(state) + 1;
  const Place place = running_place(state);
  push_kept(state, Kept::declarations);
  lua_createtable(state, table_slot, 0);
  const int record = lua_gettop(state);
  lua_pushinteger(state, static_cast<int>(kind));
  lua_pushvalue(state, 1);
  lua_pushinteger(state, owner);
  binding::push_text(state, place.file);
  lua_pushinteger(state, place.line);
  lua_pushvalue(state, 2);
  for (int slot = table_slot; slot >= kind_slot; --slot) lua_rawseti(state, record, slot);
  lua_rawseti(state, -2, number);
  push_kept(state, Kept::declaration_of_table);
  lua_pushvalue(state, 2);
  lua_pushinteger(state, number);
  lua_rawset(state, -3);
  lua_settop(state, 2);
}

template <Kind Declared>
int declare(lua_State* state) {
  record_declaration(state, Declared, 0);
  return 1;
}

template <Kind Declared>
int declare_in_process(lua_State* state) {
  const int owner = declaration_at(state, 1);
  if (owner == 0 || declaration_numbered(state, owner).kind != Kind::process) {
    fail_wrong_type(state, 1, {.argument = 1}, "what tw.process gave");
  }
  lua_remove(state, 1);
  record_declaration(state, Declared, owner);
  return 1;
}

int declare_key(lua_State* state) {
  lua_settop(state, 2);
  if (lua_isnil(state, 2)) fail_wrong_type(state, 2, {.argument = 2}, "a default, or a tw.field");
  lua_newtable(state);
  lua_insert(state, 2);
  lua_setfield(state, 2, "value");
  return declare<Kind::key>(state);
}

int declare_shared(lua_State* state) {
  record_declaration(state, Kind::shared, 0);
  push_root(state, Root::shared, text_at(state, 1));
  return 1;
}

int declare_model(lua_State* state) {
  if (!lua_isnoneornil(state, 2)) record_declaration(state, Kind::model, 0);
  push_root(state, Root::model, text_argument(state, 1, "the name"));
  return 1;
}

const Function declaring_functions[] = {
    {"process(name: string, declaration?: table) -> table", "Declares a type of process.",
     binding::Raw{&declare<Kind::process>}},
    {"state(process: table, name: string, declaration?: table) -> table",
     "Declares a state of a process.", binding::Raw{&declare_in_process<Kind::state>}},
    {"action(process: table, name: string, declaration?: table) -> table",
     "Declares what a process can schedule.", binding::Raw{&declare_in_process<Kind::action>}},
    {"message(name: string, declaration?: table) -> table", "Declares a type of message.",
     binding::Raw{&declare<Kind::message>}},
    {"behaviour(name: string, declaration?: table) -> table",
     "Declares logic that any entity can have.", binding::Raw{&declare<Kind::behaviour>}},
    {"installer(name: string, declaration?: table) -> table",
     "Declares a recipe that adds values and behaviours.", binding::Raw{&declare<Kind::installer>}},
    {"key(name: string, field: any) -> table", "Declares a value that entities can have.",
     binding::Raw{&declare_key}},
    {"tag(name: string) -> table", "Declares a mark that entities can have.",
     binding::Raw{&declare<Kind::tag>}},
    {"shared(name: string, declaration: table) -> table",
     "Declares an object of which a world has one, and gives it.", binding::Raw{&declare_shared}},
    {"model(name: string, declaration?: table) -> table",
     "Declares a model, or finds one, and gives its root.", binding::Raw{&declare_model}},
    {"command(name: string, declaration: table) -> table", "Declares a change to a model.",
     binding::Raw{&declare<Kind::command>}},
    {"view(name: string, declaration?: table) -> table",
     "Declares functions that run outside the world.", binding::Raw{&declare<Kind::view>}},
};

}  // namespace

std::string_view name_of(Kind kind) { return kind_rules.at(static_cast<std::size_t>(kind)).name; }

int declaration_count(lua_State* state) {
  push_kept(state, Kept::declarations);
  const auto count = static_cast<int>(lua_rawlen(state, -1));
  lua_pop(state, 1);
  return count;
}

Declaration declaration_numbered(lua_State* state, int number) {
  luaL_checkstack(state, table_slot + 2, nullptr);
  push_kept(state, Kept::declarations);
  lua_rawgeti(state, -1, number);
  const int record = lua_gettop(state);
  for (int slot = kind_slot; slot < table_slot; ++slot) lua_rawgeti(state, record, slot);
  const auto integer = [&](int slot) { return int(lua_tointeger(state, record + slot)); };
  const Declaration declaration{.kind = static_cast<Kind>(integer(kind_slot)),
                                .name = text_at(state, record + name_slot),
                                .owner = integer(owner_slot),
                                .file = text_at(state, record + file_slot),
                                .line = integer(line_slot)};
  lua_settop(state, record - 2);
  return declaration;
}

void push_declared_table(lua_State* state, int number) {
  push_kept(state, Kept::declarations);
  lua_rawgeti(state, -1, number);
  lua_rawgeti(state, -1, table_slot);
  lua_replace(state, -3);
  lua_pop(state, 1);
}

int declaration_at(lua_State* state, int index) {
  if (!lua_istable(state, index)) return 0;
  index = lua_absindex(state, index);
  push_kept(state, Kept::declaration_of_table);
  lua_pushvalue(state, index);
  lua_rawget(state, -2);
  const auto number = static_cast<int>(lua_tointeger(state, -1));
  lua_pop(state, 2);
  return number;
}

std::string_view declared_name(lua_State* state, int index, Kind kind) {
  if (lua_type(state, index) == LUA_TSTRING) return text_at(state, index);
  if (const int number = declaration_at(state, index); number != 0) {
    const Declaration found = declaration_numbered(state, number);
    if (found.kind == kind || (kind == Kind::key && found.kind == Kind::tag)) return found.name;
  }
  const AllowHeap allow;
  const bool takes_an = kind == Kind::action || kind == Kind::installer;
  fail_wrong_type(state, index, {.argument = index},
                  concat({takes_an ? "an " : "a ", name_of(kind), " or its name"}));
}

}  // namespace tw::lua
