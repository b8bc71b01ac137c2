#include "tuples.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/math/math.hpp>

#include "functions.hpp"

namespace tw::lua {
namespace {

constexpr std::array<TupleKind, 5> tuple_kinds{{
    {"vec2", &type_of<Vec2>, 2, {"x", "y"}},
    {"vec3", &type_of<Vec3>, 3, {"x", "y", "z"}},
    {"quat", &type_of<Quat>, 4, {"x", "y", "z", "w"}},
    {"color", &type_of<Color>, 4, {"r", "g", "b", "a"}},
    {"rect", &type_of<Rect>, 4, {"x", "y", "width", "height"}},
}};
constexpr const TupleKind* vec2_kind = tuple_kinds.data();
constexpr const TupleKind* quat_kind = &tuple_kinds[2];
constexpr const TupleKind* color_kind = &tuple_kinds[3];

const TupleKind* tuple_kind_of(const Type& type) {
  for (const TupleKind& kind : tuple_kinds) {
    if (&kind.type() == &type) return &kind;
  }
  return &type == &type_of<IVec2>() ? vec2_kind : nullptr;
}

int push_tuple(lua_State* state, const Tuple& tuple) {
  if (tuple.kind == vec2_kind) {
    lua_pushlightuserdata(state, pack_vector(tuple.parts[0], tuple.parts[1]));
    return 1;
  }
  ::new (lua_newuserdatauv(state, sizeof(Tuple), 0)) Tuple(tuple);
  push_kept(state, Kept::tuple_metatable);
  lua_setmetatable(state, -2);
  return 1;
}

template <class T>
T tuple_as(const Tuple& tuple) {
  T value;
  std::memcpy(static_cast<void*>(&value), tuple.parts.data(), sizeof(T));
  return value;
}

/// From `{1, 2}` or `{x = 1, y = 2}`. Empty if a part is missing.
Tuple tuple_from_table(lua_State* state, int table, const TupleKind& kind) {
  Tuple tuple{.kind = &kind, .parts = {0, 0, 0, 1}};
  for (std::size_t part = 0; part < kind.count; ++part) {
    if (lua_rawgeti(state, table, static_cast<lua_Integer>(part) + 1) == LUA_TNIL) {
      lua_pop(state, 1);
      binding::push_text(state, kind.part_names[part]);
      lua_rawget(state, table);
    }
    const bool is_opaque = &kind == color_kind && part == 3 && lua_isnil(state, -1);
    if (lua_type(state, -1) == LUA_TNUMBER) {
      tuple.parts[part] = static_cast<float>(lua_tonumber(state, -1));
    } else if (!is_opaque) {
      tuple.kind = nullptr;
    }
    lua_pop(state, 1);
  }
  return lua_rawlen(state, table) <= kind.count ? tuple : Tuple();
}

/// A number stands for itself in every part, where that is allowed.
Tuple operand_at(lua_State* state, int index, const TupleKind& kind, bool may_be_number) {
  Tuple tuple{.kind = &kind};
  if (may_be_number && lua_type(state, index) == LUA_TNUMBER) {
    tuple.parts.fill(static_cast<float>(lua_tonumber(state, index)));
  } else {
    static_cast<void>(read_as_tuple(state, index, kind.type(), &tuple.parts, {"the other side"}));
  }
  return tuple;
}

template <class Operation, bool Scales>
int combine_tuples(lua_State* state) {
  const Tuple first = tuple_at(state, 1);
  const TupleKind* kind = first ? first.kind : tuple_at(state, 2).kind;
  if (kind == nullptr) fail("lua.wrong_type", {"a handle is not a number or a vector"});
  if (first.kind == quat_kind && std::is_same_v<Operation, std::multiplies<>>) {
    const auto turn = tuple_as<Quat>(first);
    return tuple_at(state, 2).kind == quat_kind ? give(state, turn * argument<Quat>(state, 2))
                                                : give(state, turn * argument<Vec3>(state, 2));
  }
  Tuple result = operand_at(state, 1, *kind, Scales);
  const Tuple right = operand_at(state, 2, *kind, Scales);
  for (std::size_t part = 0; part < kind->count; ++part) {
    result.parts[part] = Operation()(result.parts[part], right.parts[part]);
  }
  return push_tuple(state, result);
}

int negate_tuple(lua_State* state) {
  lua_settop(state, 1);
  lua_pushinteger(state, -1);
  return combine_tuples<std::multiplies<>, true>(state);
}

int compare_tuples(lua_State* state) {
  const Tuple left = tuple_at(state, 1);
  const Tuple right = tuple_at(state, 2);
  return give(state, left.kind == right.kind && left.parts == right.parts);
}

}  // namespace

Tuple tuple_at(lua_State* state, int index) {
  const void* address = lua_touserdata(state, index);
  if (lua_islightuserdata(state, index)) {
    if (is_handle(address)) return {};
    return {.kind = vec2_kind, .parts = {vector_part(address, false), vector_part(address, true)}};
  }
  const bool is_tuple = address != nullptr && has_metatable(state, index, Kept::tuple_metatable);
  return is_tuple ? *static_cast<const Tuple*>(address) : Tuple();
}

bool is_tuple_type(const Type& type) { return tuple_kind_of(type) != nullptr; }

bool push_as_tuple(lua_State* state, const Type& type, const void* value) {
  Tuple tuple{.kind = tuple_kind_of(type)};
  if (!tuple) return false;
  if (&type == &type_of<IVec2>()) {
    give(state, to_vec2(*static_cast<const IVec2*>(value)));
  } else {
    std::memcpy(tuple.parts.data(), value, type.size_bytes);
    push_tuple(state, tuple);
  }
  return true;
}

bool read_as_tuple(lua_State* state, int index, const Type& type, void* value, Label label) {
  const TupleKind* kind = tuple_kind_of(type);
  if (kind == nullptr) return false;
  if (kind == color_kind && lua_type(state, index) == LUA_TSTRING) {
    const std::optional<Color> color = parse_color(text_at(state, index));
    if (!color) fail_wrong_type(state, index, label, "a colour, such as \"#ff8800\"");
    *static_cast<Color*>(value) = *color;
    return true;
  }
  const Tuple tuple =
      lua_istable(state, index) ? tuple_from_table(state, index, *kind) : tuple_at(state, index);
  if (tuple.kind != kind) {
    const AllowHeap allow;
    fail_wrong_type(state, index, label, concat({"a ", kind->name}));
  }
  if (&type == &type_of<IVec2>()) {
    const IVec2 cell = floor_to_int(tuple_as<Vec2>(tuple));
    if (to_vec2(cell) != tuple_as<Vec2>(tuple)) fail_wrong_type(state, index, label, "whole");
    *static_cast<IVec2*>(value) = cell;
  } else {
    std::memcpy(value, tuple.parts.data(), type.size_bytes);
  }
  return true;
}

int index_tuple(lua_State* state) {
  const Tuple tuple = tuple_at(state, 1);
  const std::string_view name = text_argument(state, 2, "the name of a part");
  const auto parts = std::span(tuple.kind->part_names).first(tuple.kind->count);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (parts[part] == name) return give(state, tuple.parts[part]);
  }
  const std::string_view owner = tuple.kind->type().name;
  if (push_method(state, owner, 2)) return 1;
  const AllowHeap allow;
  std::vector<std::string_view> names = method_names(state, owner);
  names.insert(names.begin(), parts.begin(), parts.end());
  fail("lua.unknown_field", {"a ", tuple.kind->name, " has no '", name, "'"},
       {suggest_name(name, names)});
}

int show_tuple(lua_State* state) {
  const AllowHeap allow;
  const Tuple tuple = tuple_at(state, 1);
  std::string text(tuple.kind->name);
  for (std::size_t part = 0; part < tuple.kind->count; ++part) {
    const float number = tuple.parts[part];
    text += concat({part == 0 ? "(" : ", ", is_nan(number) ? TextPiece("nan") : number});
  }
  binding::push_text(state, text + ")");
  return 1;
}

int refuse_to_change_tuple(lua_State* state) {
  fail("lua.read_only", {"a ", tuple_at(state, 1).kind->name, " cannot be changed"},
       {"Make a new one: v = v:with_x(0), or tw.vec2(0, v.y)."});
}

void add_tuple_operators(lua_State* state) {
  constexpr luaL_Reg operators[] = {{"__add", &combine_tuples<std::plus<>, false>},
                                    {"__sub", &combine_tuples<std::minus<>, false>},
                                    {"__mul", &combine_tuples<std::multiplies<>, true>},
                                    {"__div", &combine_tuples<std::divides<>, true>},
                                    {"__unm", &negate_tuple},
                                    {nullptr, nullptr}};
  luaL_setfuncs(state, operators, 0);
}

void open_tuples(lua_State* state) {
  constexpr luaL_Reg events[] = {{"__index", &index_tuple},
                                 {"__newindex", &refuse_to_change_tuple},
                                 {"__tostring", &show_tuple},
                                 {"__eq", &compare_tuples},
                                 {nullptr, nullptr}};
  push_kept(state, Kept::tuple_metatable);
  add_tuple_operators(state);
  set_events(state, events, "vector, colour or rectangle");
  lua_pop(state, 1);
}

}  // namespace tw::lua
