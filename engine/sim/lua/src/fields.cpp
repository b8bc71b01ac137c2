#include "fields.hpp"

#include <algorithm>

#include <tickwork/entity/entity.hpp>
#include <tickwork/state/catalogue.hpp>
#include <tickwork/state/distribution_pool.hpp>

#include "tuples.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

struct SimpleType {
  std::string_view name;
  TypeRef type;
};

constexpr std::array<SimpleType, 16> simple_types{{
    {"bool", &type_of<bool>},
    {"int", &type_of<int>},
    {"int64", &type_of<std::int64_t>},
    {"float", &type_of<float>},
    {"double", &type_of<double>},
    {"text", &type_of<String>},
    {"name", &type_of<Name>},
    {"vec2", &type_of<Vec2>},
    {"ivec2", &type_of<IVec2>},
    {"vec3", &type_of<Vec3>},
    {"quat", &type_of<Quat>},
    {"color", &type_of<Color>},
    {"rect", &type_of<Rect>},
    {"entity", &type_of<Entity>},
    {"process", &type_of<ProcessHandle>},
    {"mask", &type_of<Mask>},
}};

/// What `tw.field` and its kin give is a table of one of these and then the two arguments.
enum class Spec : std::uint8_t { field, list, optional, map, pool, cosmetic, unverified };

template <Spec Made>
int make_spec(lua_State* state) {
  lua_settop(state, 2);
  if (lua_isnil(state, 1)) fail_wrong_type(state, 1, {.argument = 1}, "given");
  lua_createtable(state, 3, 0);
  lua_insert(state, 1);
  lua_rawseti(state, 1, 3);
  lua_rawseti(state, 1, 2);
  lua_pushinteger(state, static_cast<int>(Made));
  lua_rawseti(state, 1, 1);
  push_kept(state, Kept::field_metatable);
  lua_setmetatable(state, 1);
  return 1;
}

const Function field_functions[] = {
    {"field(type: string|table, default?: any) -> any", "A field of the type with that name.",
     binding::Raw{&make_spec<Spec::field>}},
    {"list(item: any) -> table", "A field that is a list.", binding::Raw{&make_spec<Spec::list>}},
    {"optional(item: any) -> any", "A field that may be nil.",
     binding::Raw{&make_spec<Spec::optional>}},
    {"map(key: string, item: any) -> table", "A field that is a map, in the order of its keys.",
     binding::Raw{&make_spec<Spec::map>}},
    {"pool(asset: string) -> tw.DistributionPool", "A field that deals a pool file's outcomes.",
     binding::Raw{&make_spec<Spec::pool>}},
    {"cosmetic(field: any) -> any", "The field, saved and shown but in no hash.",
     binding::Raw{&make_spec<Spec::cosmetic>}},
    {"unverified(field: any) -> any", "The field, left out of the hashes that a server checks.",
     binding::Raw{&make_spec<Spec::unverified>}},
};

TypeRef type_named(std::string_view name) {
  const auto simple = std::ranges::find(simple_types, name, &SimpleType::name);
  if (simple != simple_types.end()) return simple->type;
  const CatalogueEntry* entry = find_in_catalogue("type", name);
  if (entry != nullptr && entry->type().construct != nullptr && entry->type().assign != nullptr) {
    return entry->type;
  }
  std::vector<std::string_view> names;
  names.reserve(simple_types.size());
  for (const SimpleType& each : simple_types) names.push_back(each.name);
  for (const CatalogueEntry* each : list_catalogue("type")) names.push_back(each->name);
  fail("lua.unknown_type", {"a field cannot have the type '", name, "'"},
       {suggest_name(name, names)});
}

class FieldReader {
public:
  FieldReader(lua_State* state, std::string_view name, std::string_view type_name, Strings strings)
      : state_(state), name_(name), type_name_(type_name), strings_(strings) {}

  [[nodiscard]] FieldPlan read(int index) const {
    require_depth(state_);
    if (has_metatable(state_, index, Kept::field_metatable)) return read_spec(index);
    if (!lua_istable(state_, index)) return with_default(type_of_default(index), index);
    LayoutPlan record{.name = type_name_,
                      .fields = plan_fields(state_, index, type_name_, strings_)};
    if (record.fields.empty()) refuse(index);
    return {.name = name_, .type = layout_for(std::move(record)).ref};
  }

private:
  [[noreturn]] void refuse(int index) const {
    fail_wrong_type(state_, index, {name_},
                    "a default, a table of fields, or one of tw.field, tw.list and tw.map");
  }

  [[nodiscard]] TypeRef type_of_default(int index) const {
    if (lua_isboolean(state_, index)) return &type_of<bool>;
    if (lua_isinteger(state_, index) != 0) return &type_of<int>;
    if (lua_type(state_, index) == LUA_TNUMBER) return &type_of<float>;
    if (lua_type(state_, index) == LUA_TSTRING) {
      return strings_ == Strings::text ? &type_of<String> : &type_of<Name>;
    }
    const Tuple tuple = tuple_at(state_, index);
    if (!tuple) refuse(index);
    return tuple.kind->type;
  }

  [[nodiscard]] FieldPlan with_default(TypeRef type, int index) const {
    FieldPlan plan{.name = name_, .type = type};
    if (!lua_isnil(state_, index)) plan.initial = read_new_value(state_, index, type(), {name_});
    return plan;
  }

  [[nodiscard]] TypeRef type_at(int index) const {
    if (lua_type(state_, index) == LUA_TSTRING) return type_named(text_at(state_, index));
    return read(index).type;
  }

  [[nodiscard]] FieldPlan container(LayoutPlan plan) const {
    return {.name = name_, .type = layout_for(std::move(plan)).ref};
  }

  [[nodiscard]] FieldPlan read_map(int key, int item) const {
    const TypeRef type = type_at(key);
    constexpr std::array<TypeRef, 4> allowed{&type_of<int>, &type_of<Name>, &type_of<String>,
                                             &type_of<Entity>};
    if (std::ranges::none_of(allowed, [&](TypeRef each) { return &each() == &type(); })) {
      fail_wrong_type(state_, key, {"the key of a map"}, R"("int", "name", "text" or "entity")");
    }
    return container({.shape = Shape::map, .name = "map", .key = type, .element = type_at(item)});
  }

  [[nodiscard]] FieldPlan read_spec(int index) const {
    const int top = lua_gettop(state_);
    for (int slot = 1; slot <= 3; ++slot) lua_rawgeti(state_, index, slot);
    FieldPlan plan =
        read_parts(static_cast<Spec>(lua_tointeger(state_, top + 1)), top + 2, top + 3);
    lua_settop(state_, top);
    return plan;
  }

  [[nodiscard]] FieldPlan read_parts(Spec spec, int first, int second) const {
    if (spec == Spec::field) return with_default(type_at(first), second);
    if (spec == Spec::map) return read_map(first, second);
    if (spec == Spec::list) {
      return container({.shape = Shape::list, .name = "list", .element = type_at(first)});
    }
    if (spec == Spec::optional) {
      return container({.shape = Shape::optional, .name = "optional", .element = type_at(first)});
    }
    if (spec == Spec::pool) {
      Value pool(type_of<DistributionPool>());
      read_value(state_, first, field_at({&pool.type(), pool.get()}, 0), {name_});
      return {.name = name_, .type = &type_of<DistributionPool>, .initial = std::move(pool)};
    }
    FieldPlan marked = read(first);
    marked.use = spec == Spec::cosmetic ? FieldUse::cosmetic : FieldUse::unverified;
    return marked;
  }

  lua_State* state_;
  std::string_view name_;
  std::string_view type_name_;
  Strings strings_;
};

}  // namespace

FieldPlan plan_field(lua_State* state, int index, std::string_view name, std::string_view type_name,
                     Strings strings) {
  return FieldReader(state, name, type_name, strings).read(lua_absindex(state, index));
}

std::vector<FieldPlan> plan_fields(lua_State* state, int index, std::string_view owner,
                                   Strings strings) {
  std::vector<FieldPlan> plans;
  if (lua_isnil(state, index)) return plans;
  index = lua_absindex(state, index);
  if (!lua_istable(state, index)) fail_wrong_type(state, index, {"the fields"}, "a table");
  push_ordered_keys(state, index);
  for (lua_Integer at = 1; lua_rawgeti(state, -1, at) != LUA_TNIL; ++at) {
    if (lua_type(state, -1) != LUA_TSTRING || text_at(state, -1).empty()) {
      fail("lua.wrong_type", {"a field of ", owner, " has no name"},
           {R"(Write a list as tw.list("int"), and a vector as tw.vec2(1, 2).)"});
    }
    Name name;
    read_value(state, -1, spot_at(type_of<Name>(), &name), {"the name of a field"});
    lua_rawget(state, index);
    plans.push_back(plan_field(state, -1, name.text(), concat({owner, '_', name}), strings));
    lua_pop(state, 1);
  }
  lua_pop(state, 2);
  return plans;
}

bool is_simple_type(const Type& type) {
  return std::ranges::any_of(simple_types, [&](SimpleType each) { return &each.type() == &type; });
}

}  // namespace tw::lua
