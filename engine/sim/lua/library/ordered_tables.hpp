// A part of interpreter.cpp. What a script can learn of a table depends only on what the table
// holds: not on addresses, on the order of filling it, or on when the collector ran.
#pragma once

// NOLINTBEGIN(misc-definitions-in-headers)
namespace tw::lua {

static Serial serial_of(const GCObject* object) {
  const auto* block = reinterpret_cast<const char*>(object);
  if (object->tt == LUA_VTHREAD) block -= LUA_EXTRASPACE;
  return reinterpret_cast<const Serial*>(block)[-1];
}

static unsigned hash_identity(const GCObject* object) { return unsigned(serial_of(object)); }
static unsigned hash_identity(lua_CFunction /*function*/) { return 0; }
static unsigned hash_identity(void* light) {
  return unsigned((std::bit_cast<std::uint64_t>(light) * 0x9e3779b97f4a7c15ULL) >> 32U);
}

static std::uint64_t identity_of(const TValue* value) {
  if (ttislightuserdata(value)) return std::bit_cast<std::uint64_t>(pvalue(value));
  return iscollectable(value) && !ttisstring(value) ? serial_of(gcvalue(value)) : 0;
}

/// Doubles until it meets a nil, and then halves the gap. Lua's own starts from the size of the
/// table's array, so with holes its answer depends on the table's past.
static lua_Unsigned first_border(Table* table) {
  const auto holds = [&](lua_Unsigned index) {
    return !isempty(luaH_getint(table, lua_Integer(index)));
  };
  lua_Unsigned low = 0;
  lua_Unsigned high = 1;
  for (; high <= LUA_MAXINTEGER / 2 && holds(high); high *= 2) low = high;
  while (high - low > 1) {
    const lua_Unsigned middle = low + ((high - low) / 2);
    (holds(middle) ? low : high) = middle;
  }
  return low;
}

static int rank_of_key(const TValue* key) {
  if (ttisnumber(key)) return 0;
  if (ttisstring(key)) return 1;
  if (ttisboolean(key)) return l_isfalse(key) ? 2 : 3;
  return ttislightuserdata(key) ? 4 : 5;
}

static bool key_precedes(lua_State* state, const TValue* left, const TValue* right) {
  const int rank = rank_of_key(left);
  if (rank != rank_of_key(right)) return rank < rank_of_key(right);
  if (rank <= 1) return luaV_lessthan(state, left, right) != 0;
  if (ttislcf(left) && ttislcf(right) && fvalue(left) != fvalue(right)) {
    luaG_runerror(state, "a table whose keys include two built-in functions has no order");
  }
  return identity_of(left) < identity_of(right);
}

/// Calls `visit(key, value)`, in no particular order.
template <class Visit>
static void for_each_entry(lua_State* state, Table* table, Visit visit) {
  const unsigned array_size = luaH_realasize(table);
  TValue key;
  for (unsigned index = 0; index < array_size; ++index) {
    setivalue(&key, index + 1);
    if (!isempty(&table->array[index])) visit(key, table->array[index]);
  }
  for (int index = 0; index < sizenode(table); ++index) {
    Node* node = gnode(table, index);
    if (isempty(gval(node))) continue;
    getnodekey(state, &key, node);
    visit(key, *gval(node));
  }
}

static Table* table_at(lua_State* state, int index) {
  return static_cast<Table*>(const_cast<void*>(lua_topointer(state, index)));
}

void push_ordered_keys(lua_State* state, int table_index) {
  Table* table = table_at(state, table_index);
  unsigned count = 0;
  for_each_entry(state, table, [&](const TValue& /*key*/, const TValue& /*value*/) { ++count; });
  spend(state, (4 * std::int64_t{count}) + (sizenode(table) + luaH_realasize(table)) / 8);
  lua_createtable(state, int(count), 0);
  Table* keys = table_at(state, -1);
  TValue* end = keys->array;
  for_each_entry(state, table, [&](const TValue& key, const TValue& /*value*/) {
    setobj2t(state, end++, &key);
    luaC_barrierback(state, obj2gco(keys), &key);
  });
  const auto precedes = [&](const TValue& left, const TValue& right) {
    return key_precedes(state, &left, &right);
  };
  if (!std::is_sorted(keys->array, end, precedes)) std::sort(keys->array, end, precedes);
}

bool next_in_order(lua_State* state, int table_index) {
  Table* table = table_at(state, table_index);
  spend(state, sizenode(table) + luaH_realasize(table));
  const TValue previous = *s2v(state->top.p - 1);
  TValue best_key;
  const TValue* best_value = nullptr;
  for_each_entry(state, table, [&](const TValue& key, const TValue& value) {
    if (!ttisnil(&previous) && !key_precedes(state, &previous, &key)) return;
    if (best_value != nullptr && !key_precedes(state, &key, &best_key)) return;
    best_key = key;
    best_value = &value;
  });
  --state->top.p;
  if (best_value == nullptr) return false;
  setobj2s(state, state->top.p++, &best_key);
  setobj2s(state, state->top.p++, best_value);
  return true;
}

}  // namespace tw::lua
// NOLINTEND(misc-definitions-in-headers)
