#include "values.hpp"

#include <cstring>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/unicode.hpp>

#include "handles.hpp"
#include "items.hpp"
#include "references.hpp"
#include "tuples.hpp"

namespace tw::lua {
namespace {

constexpr int max_stack_slots = 300;
constexpr std::size_t max_name_bytes = 256;
constexpr std::size_t max_text_bytes = 65536;
/// Each new spelling is kept for as long as the program runs.
constexpr std::int64_t instructions_per_name = 20;

std::string describe_lua_value(lua_State* state, int index) {
  const Unpacked::Kind handle = handle_at(state, index).kind;
  if (handle == Unpacked::Kind::process) return "a process";
  if (handle == Unpacked::Kind::entity) return "an entity";
  if (handle == Unpacked::Kind::behaviour) return "a behaviour";
  if (const Tuple tuple = tuple_at(state, index)) return concat({"a ", tuple.kind->name});
  if (lua_isinteger(state, index) != 0) return concat({lua_tointeger(state, index)});
  const int type = lua_type(state, index);
  if (type == LUA_TNUMBER) {
    const double number = lua_tonumber(state, index);
    return number <= 0 || number > 0 ? concat({number}) : "nan";
  }
  if (type == LUA_TSTRING) return concat({'"', text_at(state, index).substr(0, 40), '"'});
  if (type == LUA_TBOOLEAN) return concat({lua_toboolean(state, index) != 0});
  if (type <= LUA_TNIL) return "nil";
  return concat({"a ", type == LUA_TUSERDATA ? "reference" : lua_typename(state, type)});
}

void push_single(lua_State* state, const Type& type, const void* value) {
  if (type.kind == TypeKind::boolean) {
    lua_pushboolean(state, *static_cast<const bool*>(value) ? 1 : 0);
  } else if (type.kind == TypeKind::signed_integer || type.kind == TypeKind::unsigned_integer) {
    lua_pushinteger(state, integer_at(type, value));
  } else if (type.kind == TypeKind::real) {
    lua_pushnumber(state, type.size_bytes == sizeof(float) ? *static_cast<const float*>(value)
                                                           : *static_cast<const double*>(value));
  } else if (type.kind == TypeKind::text) {
    binding::push_text(state, *static_cast<const String*>(value));
  } else if (type.kind == TypeKind::name) {
    binding::push_text(state, static_cast<const Name*>(value)->text());
  } else if (&type == &type_of<Entity>()) {
    push_entity(state, *static_cast<const Entity*>(value));
  } else if (is_process_handle(type)) {
    push_process(state, *static_cast<const ProcessHandle*>(value));
  } else if (!push_as_tuple(state, type, value)) {
    push_written(state, type, value);
  }
}

void read_integer(lua_State* state, int index, const Type& type, void* value, Label label) {
  int is_whole = 0;
  const std::int64_t number = lua_tointegerx(state, index, &is_whole);
  const bool fits = integer_at(type, &number) == number;
  if (lua_type(state, index) != LUA_TNUMBER || is_whole == 0 || !fits) {
    const AllowHeap allow;
    fail_wrong_type(state, index, label, concat({"a whole number (", type.name, ")"}));
  }
  std::memcpy(value, &number, type.size_bytes);
}

void read_text(lua_State* state, int index, const Type& type, void* value, Label label) {
  if (lua_type(state, index) != LUA_TSTRING) fail_wrong_type(state, index, label, "a string");
  const std::string_view text = text_at(state, index);
  const bool is_name = type.kind == TypeKind::name;
  if (text.size() > (is_name ? max_name_bytes : max_text_bytes)) {
    fail_wrong_type(state, index, label, is_name ? "at most 256 bytes" : "at most 65536 bytes");
  }
  spend(state, instructions_per_name + (std::ssize(text) / 8));
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = utf8_character_size(rest);
    if (size == 0 || (is_name && rest.front() == '\0')) {
      fail_wrong_type(state, index, label, "UTF-8 text");
    }
    rest.remove_prefix(size);
  }
  if (is_name) {
    *static_cast<Name*>(value) = Name::intern(text);
  } else {
    *static_cast<String*>(value) = text;
  }
}

Unpacked read_handle(lua_State* state, int index, Unpacked::Kind kind, Label label) {
  const Unpacked handle = handle_at(state, index);
  if (handle.kind != kind && !lua_isnoneornil(state, index)) {
    fail_wrong_type(state, index, label,
                    kind == Unpacked::Kind::entity ? "an entity" : "a process");
  }
  return handle;
}

void read_single(lua_State* state, int index, const Type& type, void* value, Label label) {
  if (type.kind == TypeKind::boolean) {
    if (!lua_isboolean(state, index)) fail_wrong_type(state, index, label, "true or false");
    *static_cast<bool*>(value) = lua_toboolean(state, index) != 0;
  } else if (type.kind == TypeKind::signed_integer || type.kind == TypeKind::unsigned_integer) {
    read_integer(state, index, type, value, label);
  } else if (type.kind == TypeKind::real) {
    if (lua_type(state, index) != LUA_TNUMBER) fail_wrong_type(state, index, label, "a number");
    if (type.size_bytes == sizeof(float)) {
      *static_cast<float*>(value) = static_cast<float>(lua_tonumber(state, index));
    } else {
      *static_cast<double*>(value) = lua_tonumber(state, index);
    }
  } else if (type.kind == TypeKind::text || type.kind == TypeKind::name) {
    read_text(state, index, type, value, label);
  } else if (&type == &type_of<Entity>()) {
    *static_cast<Entity*>(value) = read_handle(state, index, Unpacked::Kind::entity, label).entity;
  } else if (is_process_handle(type)) {
    *static_cast<ProcessHandle*>(value) =
        read_handle(state, index, Unpacked::Kind::process, label).process;
  } else if (!read_as_tuple(state, index, type, value, label)) {
    read_written(state, index, type, value, label);
  }
}

void read_record(lua_State* state, int table, const Spot& record) {
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
    const std::string_view name = text_argument(state, -2, "the name of a field");
    const Spot field = find_field(record, name);
    if (!field) {
      const AllowHeap allow;
      fail("lua.unknown_field", {record.type->name, " has no field '", name, "'"},
           {suggest_name(name, field_names_of(*record.type))});
    }
    read_value(state, -1, field, {name});
  }
}

void read_list(lua_State* state, int table, const Spot& list, Label label) {
  std::size_t size = 0;
  std::size_t highest = 0;
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1), ++size) {
    const bool is_number = lua_isinteger(state, -2) != 0 && lua_tointeger(state, -2) > 0;
    highest = std::max(highest, is_number ? std::size_t(lua_tointeger(state, -2)) : SIZE_MAX);
  }
  if (highest != size) fail_wrong_type(state, table, label, "a list, with no names or gaps");
  if (list.type->name != "array") resize(list, 0);
  resize(list, size);
  for (std::size_t index = 0; index < size; ++index) {
    lua_rawgeti(state, table, static_cast<lua_Integer>(index) + 1);
    read_value(state, -1, item_at(list, index), label);
    lua_pop(state, 1);
  }
}

void read_map(lua_State* state, int table, const Spot& map, Label label) {
  clear_entries(map);
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
    const Value key = read_new_value(state, -2, map.type->key(), {"a key"});
    read_value(state, -1, insert_entry(map, key.get()), label);
  }
}

/// A reactive variable, say, whose subscribers would not hear of it.
bool keeps_its_own_rules(const Type& type) {
  return type.kind == TypeKind::custom && &type != &type_of<Entity>() &&
         &type != &type_of<Mask>() && !is_process_handle(type) && !is_tuple_type(type);
}

}  // namespace

void fail_wrong_type(lua_State* state, int index, Label label, std::string_view wanted) {
  const AllowHeap allow;
  const bool is_phrase = label.name.find(' ') != std::string_view::npos;
  std::string what = is_phrase ? std::string(label.name) : concat({"'", label.name, "'"});
  if (lua_Debug call{}; label.name.empty() && lua_getstack(state, 0, &call) != 0) {
    lua_getinfo(state, "n", &call);
    const int number = label.argument - (std::string_view(call.namewhat) == "method" ? 1 : 0);
    what = concat({"argument ", number, call.name != nullptr ? " of " : "",
                   call.name != nullptr ? call.name : ""});
  }
  fail("lua.wrong_type", {what, " must be ", wanted, ", not ", describe_lua_value(state, index)});
}

std::string_view text_argument(lua_State* state, int index, std::string_view what) {
  if (lua_type(state, index) != LUA_TSTRING) {
    fail_wrong_type(state, index, {what, index}, "a string");
  }
  return text_at(state, index);
}

void require_depth(lua_State* state) {
  if (lua_gettop(state) > max_stack_slots) {
    fail("lua.too_deep", {"this table nests too deep, or holds itself"});
  }
  luaL_checkstack(state, 8, nullptr);
  spend(state, 2);
}

bool is_process_handle(const Type& type) {
  if (&type == &type_of<ProcessHandle>()) return true;
  return type.kind == TypeKind::custom && type.name == "Handle" && type.fields.size() == 2 &&
         type.size_bytes == sizeof(ProcessHandle);
}

void push_copy(lua_State* state, const Spot& whole) {
  require_depth(state);
  const Spot spot = inside(whole);
  if (!spot) {
    lua_pushnil(state);
    return;
  }
  const Form form = form_of(spot);
  if (form == Form::single) {
    push_single(state, *spot.type, spot.value);
  } else if (form == Form::record) {
    lua_createtable(state, 0, static_cast<int>(spot.type->fields.size()));
    for (std::size_t index = 0; index < spot.type->fields.size(); ++index) {
      binding::push_text(state, spot.type->fields[index].name);
      push_copy(state, field_at(spot, index));
      lua_rawset(state, -3);
    }
  } else if (form == Form::list) {
    const std::size_t size = size_of(spot);
    lua_createtable(state, static_cast<int>(size), 0);
    for (std::size_t index = 0; index < size; ++index) {
      push_copy(state, item_at(spot, index));
      lua_rawseti(state, -2, static_cast<lua_Integer>(index) + 1);
    }
  } else {
    lua_newtable(state);
    for_each_entry(spot, [&](const Spot& key, const Spot& item) {
      push_copy(state, key);
      push_copy(state, item);
      lua_isnil(state, -2) ? lua_pop(state, 2) : lua_rawset(state, -3);
    });
  }
}

void push_plain(lua_State* state, int index) {
  require_depth(state);
  index = lua_absindex(state, index);
  if (is_reference(state, index)) {
    push_copy(state, locate(state, index));
  } else if (lua_istable(state, index)) {
    lua_newtable(state);
    for (lua_pushnil(state); lua_next(state, index) != 0; lua_pop(state, 1)) {
      lua_pushvalue(state, -2);
      push_plain(state, -2);
      lua_rawset(state, -5);
    }
  } else {
    lua_pushvalue(state, index);
  }
}

void read_value(lua_State* state, int index, const Spot& spot, Label label) {
  require_depth(state);
  index = lua_absindex(state, index);
  const Form form = form_of(spot);
  if (form == Form::optional) {
    resize(spot, lua_isnoneornil(state, index) ? 0 : 1);
    if (size_of(spot) != 0) read_value(state, index, item_at(spot, 0), label);
  } else if (form == Form::single) {
    note_change(spot);
    read_single(state, index, *spot.type, spot.value, label);
  } else if (is_reference(state, index)) {
    const Spot source = locate(state, index);
    if (source.type == spot.type && spot.node == nullptr && spot.type->assign != nullptr) {
      note_change(spot);
      spot.type->assign(spot.value, source.value);
      return;
    }
    push_copy(state, source);
    read_value(state, -1, spot, label);
    lua_pop(state, 1);
  } else if (!lua_istable(state, index)) {
    fail_wrong_type(state, index, label, "a table");
  } else if (form == Form::record) {
    read_record(state, index, spot);
  } else {
    form == Form::list ? read_list(state, index, spot, label) : read_map(state, index, spot, label);
  }
}

Value read_new_value(lua_State* state, int index, const Type& type, Label label) {
  const Type& plain = type.kind == TypeKind::wrapper ? type.element() : type;
  if (type.assign == nullptr || keeps_its_own_rules(plain)) {
    fail("lua.read_only", {"a script can read a ", plain.name, ", and cannot replace it"},
         {"Give scripts a function that changes it, with tw::lua::Function."});
  }
  Value value(type);
  read_value(state, index, spot_at(type, value.get()), label);
  return value;
}

void assign_value(lua_State* state, int index, const Spot& spot, Label label) {
  if (spot.node != nullptr) {
    push_plain(state, index);
    read_value(state, -1, spot, label);
    lua_pop(state, 1);
  } else if (form_of(spot) == Form::single && !keeps_its_own_rules(*spot.type) &&
             spot.type != &type_of<Mask>()) {
    read_value(state, index, spot, label);
  } else {
    const Value value = read_new_value(state, index, *spot.type, label);
    note_change(spot);
    spot.type->assign(spot.value, value.get());
  }
}

void binding::read_argument(lua_State* state, int index, const Type& type, void* value) {
  const Spot spot = spot_at(type, value);
  const bool may_be_left_out = form_of(spot) == Form::record || &type == &type_of<Mask>();
  if (may_be_left_out && lua_isnoneornil(state, index)) return;
  read_value(state, index, spot, {.argument = index});
}

std::string_view binding::text_argument(lua_State* state, int index) {
  return lua::text_argument(state, index, {});
}

void* binding::state_argument(lua_State* state, int index, const Type& type) {
  const Spot spot = is_reference(state, index) ? locate(state, index) : Spot();
  if (spot.type != &type) {
    const AllowHeap allow;
    fail_wrong_type(state, index, {.argument = index}, concat({"a ", type.name, " in the world"}));
  }
  static_cast<void>(world());
  note_change(spot);
  return spot.value;
}

ProcessBase& binding::process_argument(lua_State* state, int index, bool writing) {
  const Unpacked handle = handle_at(state, index);
  if (handle.kind != Unpacked::Kind::process) {
    fail_wrong_type(state, index, {.argument = index}, "a process");
  }
  if (writing) static_cast<void>(world());
  ProcessBase* process = find_process_of(state, handle.process);
  if (process == nullptr) fail_stale(state, handle, {});
  return *process;
}

void binding::push_result(lua_State* state, const Type& type, const void* value) {
  push_copy(state, spot_at(type, const_cast<void*>(value)));
}

void binding::push_text(lua_State* state, std::string_view text) {
  lua_pushlstring(state, text.data(), text.size());
}

}  // namespace tw::lua
