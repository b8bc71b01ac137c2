// Values that have a form of their own reach a script as what they would be in JSON.

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/state/json_form.hpp>

#include "handles.hpp"
#include "tuples.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

Json json_at(lua_State* state, int index, Label label);

Json json_of_table(lua_State* state, int table, Label label) {
  push_ordered_keys(state, table);
  const bool is_object = lua_rawgeti(state, -1, 1) == LUA_TSTRING;
  lua_pop(state, 1);
  Json json = is_object ? Json::object() : Json::array();
  for (lua_Integer at = 1; lua_rawgeti(state, -1, at) != LUA_TNIL; ++at) {
    const std::string key(is_object ? text_argument(state, -1, "the name of a field") : "");
    if (!is_object && (lua_isinteger(state, -1) == 0 || lua_tointeger(state, -1) != at)) {
      fail_wrong_type(state, table, label, "a list, or a table of names");
    }
    lua_rawget(state, table);
    Json item = json_at(state, lua_gettop(state), label);
    is_object ? json.append({.key = key, .value = std::move(item)})
              : json.push_back(std::move(item));
    lua_pop(state, 1);
  }
  lua_pop(state, 2);
  return json;
}

Json json_at(lua_State* state, int index, Label label) {
  require_depth(state);
  const Unpacked handle = handle_at(state, index);
  if (handle.kind == Unpacked::Kind::process) return to_json(handle.process);
  if (handle.kind == Unpacked::Kind::entity) return to_json(handle.entity);
  if (const Tuple tuple = tuple_at(state, index)) return to_json(tuple.kind->type(), &tuple.parts);
  if (lua_isinteger(state, index) != 0) return lua_tointeger(state, index);
  const int type = lua_type(state, index);
  if (type == LUA_TNUMBER) return lua_tonumber(state, index);
  if (type == LUA_TSTRING) return text_at(state, index);
  if (type == LUA_TBOOLEAN) return lua_toboolean(state, index) != 0;
  if (type == LUA_TTABLE) return json_of_table(state, index, label);
  if (type == LUA_TUSERDATA) {
    push_plain(state, index);
    if (lua_istable(state, -1)) {
      Json json = json_of_table(state, lua_gettop(state), label);
      lua_pop(state, 1);
      return json;
    }
  }
  if (type > LUA_TNIL) fail_wrong_type(state, index, label, "plain data");
  return nullptr;
}

}  // namespace

void push_json(lua_State* state, const Json& json) {
  require_depth(state);
  if (json.is_object()) {
    lua_createtable(state, 0, static_cast<int>(json.size()));
    for (const JsonMember& member : json.members()) {
      binding::push_text(state, member.key);
      push_json(state, member.value);
      lua_rawset(state, -3);
    }
  } else if (json.is_array()) {
    lua_createtable(state, static_cast<int>(json.size()), 0);
    lua_Integer at = 0;
    for (const Json& item : json.items()) {
      push_json(state, item);
      lua_rawseti(state, -2, ++at);
    }
  } else if (json.is_string()) {
    binding::push_text(state, json.as_string());
  } else if (json.is_integer() && json.fits_int64()) {
    lua_pushinteger(state, json.as_int64());
  } else if (json.is_number()) {
    lua_pushnumber(state, json.as_double());
  } else {
    json.is_bool() ? lua_pushboolean(state, json.as_bool() ? 1 : 0) : lua_pushnil(state);
  }
}

void push_written(lua_State* state, const Type& type, const void* value) {
  const AllowHeap allow;
  push_json(state, to_json(type, value));
}

void read_written(lua_State* state, int index, const Type& type, void* value, Label label) {
  const AllowHeap allow;
  Json json = json_at(state, lua_absindex(state, index), label);
  if (&type == &type_of<Mask>() && json.is_string()) json = Json::array({json});
  ValueReader reader;
  reader.read(type, json, value, label.name.empty() ? type.name : label.name);
  if (!reader.ok()) throw Fault(reader.problems().front());
}

}  // namespace tw::lua
