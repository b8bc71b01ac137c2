#include "references.hpp"

#include <tickwork/core/heap_watch.hpp>

#include "commands.hpp"
#include "functions.hpp"
#include "handles.hpp"
#include "items.hpp"
#include "script_part.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

// A reference is a userdata that holds its `Root`, with these user values.
constexpr int holder_slot = 1;
constexpr int key_slot = 2;

void push_reference(lua_State* state, Root root) {
  ::new (lua_newuserdatauv(state, sizeof(Root), 2)) Root(root);
  push_kept(state, Kept::reference_metatable);
  lua_setmetatable(state, -2);
}

Root root_at(lua_State* state, int index) {
  return *static_cast<const Root*>(lua_touserdata(state, index));
}

/// From 0. Past the end of any list if the key is not a whole number above 0.
std::size_t list_index_at(lua_State* state, int key) {
  const lua_Integer number = lua_type(state, key) == LUA_TNUMBER ? lua_tointeger(state, key) : 0;
  return static_cast<std::size_t>(number) - 1;
}

/// A C++ container is searched, or copied, from end to end.
void spend_on(lua_State* state, const Spot& container) {
  const bool is_slow = container.node == nullptr && !Items::at(*container.type, container.value);
  spend(state, 10 + static_cast<std::int64_t>(size_of(container) / (is_slow ? 1 : 64)));
}

/// Empty if there is none.
Spot child_of(lua_State* state, const Spot& holder, int key) {
  const Form form = form_of(holder);
  if (form == Form::record) {
    return find_field(holder, text_argument(state, key, "the name of a field"));
  }
  if (form == Form::list) {
    const std::size_t index = list_index_at(state, key);
    return index < size_of(holder) ? item_at(holder, index) : Spot();
  }
  if (lua_isnil(state, key)) return {};
  spend_on(state, holder);
  return find_entry(holder, read_new_value(state, key, holder.type->key(), {"a key"}).get());
}

[[noreturn]] void fail_no_field(lua_State* state, const Spot& record) {
  const AllowHeap allow;
  std::vector<std::string_view> names = field_names_of(*record.type);
  for (const std::string_view name : method_names(state, record.type->name)) names.push_back(name);
  fail("lua.unknown_field", {record.type->name, " has no field '", text_at(state, 2), "'"},
       {suggest_name(text_at(state, 2), names)});
}

int index_reference(lua_State* state) {
  const Spot holder = locate(state, 1);
  const Spot child = child_of(state, holder, 2);
  if (child || form_of(holder) != Form::record) {
    push_member(state, child, 1, 2);
  } else if (!push_method(state, holder.type->name, 2)) {
    fail_no_field(state, holder);
  }
  return 1;
}

/// Reads the value before there is a place for it, so that a wrong one adds nothing.
void add_item(lua_State* state, const Spot& container, FunctionRef<Spot()> make_room) {
  if (container.node != nullptr) {
    push_plain(state, 3);
    read_value(state, -1, make_room(), {"an item"});
    return;
  }
  const Type* type = &container.type->element();
  while (type->kind == TypeKind::wrapper) type = &type->element();
  const Value item = read_new_value(state, 3, *type, {"an item"});
  item.type().assign(make_room().value, item.get());
}

void set_in_list(lua_State* state, const Spot& list) {
  const std::size_t size = size_of(list);
  const std::size_t index = list_index_at(state, 2);
  if (index > size) {
    const AllowHeap allow;
    fail_wrong_type(state, 2, {"an index of this list"}, concat({"from 1 to ", size + 1}));
  }
  if (lua_isnil(state, 3) && index + 1 >= size) {
    spend_on(state, list);
    resize(list, index);
  } else if (index < size) {
    assign_value(state, 3, item_at(list, index), {"an item"});
  } else {
    spend_on(state, list);
    add_item(state, list, [&] {
      resize(list, size + 1);
      return item_at(list, size);
    });
  }
}

void set_in_map(lua_State* state, const Spot& map) {
  if (lua_isnil(state, 2)) fail_wrong_type(state, 2, {"a key"}, "a value");
  spend_on(state, map);
  const Value key = read_new_value(state, 2, map.type->key(), {"a key"});
  if (lua_isnil(state, 3)) {
    erase_entry(map, key.get());
  } else if (const Spot item = find_entry(map, key.get())) {
    assign_value(state, 3, item, {"an item"});
  } else {
    add_item(state, map, [&] { return insert_entry(map, key.get()); });
  }
}

int set_in_reference(lua_State* state) {
  static_cast<void>(world());
  const Spot holder = locate(state, 1);
  const Form form = form_of(holder);
  if (form == Form::record) {
    const Spot field = child_of(state, holder, 2);
    if (!field) fail_no_field(state, holder);
    assign_value(state, 3, field, {text_at(state, 2)});
  } else {
    form == Form::list ? set_in_list(state, holder) : set_in_map(state, holder);
  }
  return 0;
}

int measure_reference(lua_State* state) {
  const Spot spot = locate(state, 1);
  if (form_of(spot) == Form::record) fail("lua.wrong_type", {"a record has no length"});
  lua_pushinteger(state, static_cast<lua_Integer>(size_of(spot)));
  return 1;
}

int compare_references(lua_State* state) {
  if (!is_reference(state, 1) || !is_reference(state, 2)) return give(state, false);
  const Spot left = locate(state, 1);
  return give(state, left.value == locate(state, 2).value);
}

int show_reference(lua_State* state) {
  binding::push_text(state, locate(state, 1).type->name);
  return 1;
}

}  // namespace

bool is_reference(lua_State* state, int index) {
  return lua_type(state, index) == LUA_TUSERDATA &&
         has_metatable(state, index, Kept::reference_metatable);
}

Spot locate(lua_State* state, int index) {
  require_depth(state);
  index = lua_absindex(state, index);
  lua_getiuservalue(state, index, holder_slot);
  lua_getiuservalue(state, index, key_slot);
  const int key = lua_gettop(state);
  const int holder = key - 1;
  Spot spot;
  if (const Root root = root_at(state, index); root != Root::none) {
    const std::string_view name = text_at(state, key);
    spot = root == Root::shared ? shared_object(state, name) : model_root(state, name);
  } else if (lua_islightuserdata(state, holder)) {
    spot = inside(member_of_handle(state, holder, text_at(state, key)));
  } else {
    spot = inside(child_of(state, locate(state, holder), key));
  }
  // Another state may have a field of the same name.
  if (!spot || form_of(spot) == Form::single) {
    fail("lua.stale_reference", {"what this refers to has been removed"},
         {"A reference is to a place. Keep a value with tw.copy."});
  }
  lua_pop(state, 2);
  return spot;
}

void push_member(lua_State* state, const Spot& spot, int holder, int key) {
  const Spot value = inside(spot);
  if (!value || form_of(value) == Form::single) {
    push_copy(state, value);
    return;
  }
  push_reference(state, Root::none);
  lua_pushvalue(state, holder);
  lua_setiuservalue(state, -2, holder_slot);
  lua_pushvalue(state, key);
  lua_setiuservalue(state, -2, key_slot);
}

void push_root(lua_State* state, Root root, std::string_view name) {
  push_reference(state, root);
  binding::push_text(state, name);
  lua_setiuservalue(state, -2, key_slot);
}

std::string_view model_name_at(lua_State* state, int index) {
  if (!is_reference(state, index) || root_at(state, index) != Root::model) return {};
  lua_getiuservalue(state, index, key_slot);
  const std::string_view name = text_at(state, -1);
  lua_pop(state, 1);
  return name;
}

void push_keys_of_reference(lua_State* state, int index) {
  const Spot spot = locate(state, index);
  const Form form = form_of(spot);
  lua_newtable(state);
  lua_Integer count = 0;
  if (form == Form::record) {
    for (const Field& field : spot.type->fields) {
      binding::push_text(state, field.name);
      lua_rawseti(state, -2, ++count);
    }
  } else if (form == Form::list) {
    while (count < static_cast<lua_Integer>(size_of(spot))) {
      lua_pushinteger(state, ++count);
      lua_rawseti(state, -2, count);
    }
  } else {
    for_each_entry(spot, [&](const Spot& key, const Spot& /*item*/) {
      push_copy(state, key);
      lua_isnil(state, -1) ? lua_pop(state, 1) : lua_rawseti(state, -2, ++count);
    });
  }
  spend(state, count);
}

void open_references(lua_State* state) {
  constexpr luaL_Reg events[] = {{"__index", &index_reference},   {"__newindex", &set_in_reference},
                                 {"__len", &measure_reference},   {"__eq", &compare_references},
                                 {"__tostring", &show_reference}, {nullptr, nullptr}};
  push_kept(state, Kept::reference_metatable);
  set_events(state, events, "reference");
  lua_pop(state, 1);
}

}  // namespace tw::lua
