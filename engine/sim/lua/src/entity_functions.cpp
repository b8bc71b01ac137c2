#include <tickwork/core/heap_watch.hpp>
#include <tickwork/entity/erased.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/entity/spatial.hpp>

#include "arguments.hpp"
#include "functions.hpp"
#include "handles.hpp"
#include "program.hpp"
#include "references.hpp"

namespace tw::lua {
namespace {

using binding::Raw;
using detail::BehaviourType;

/// An entity that must be alive.
struct Living {
  Entity entity;
  const Entity* operator->() const { return &entity; }
};

Entity own_entity(lua_State* state) {
  const Unpacked handle = handle_at(state, 1);
  if (handle.kind != Unpacked::Kind::entity) {
    fail_wrong_type(state, 1, {"the value before the colon"}, "an entity");
  }
  return handle.entity;
}

Entity living_entity(lua_State* state) {
  const Entity entity = own_entity(state);
  if (!entity.alive()) fail_stale(state, handle_at(state, 1), {});
  return entity;
}

}  // namespace

template <>
struct binding::Passed<Living> {
  using Held = Living;
  static constexpr TypeRef type = &type_of<Entity>;
  static Living read(lua_State* state, int /*index*/) { return {living_entity(state)}; }
};

namespace {

AnyKey key_argument(lua_State* state, int index) {
  const std::string_view name = declared_name(state, index, Kind::key);
  if (const std::optional<AnyKey> key = program_of(state).find_key(name)) return *key;
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const auto& [known, key] : program_of(state).keys) names.push_back(known);
  fail("lua.unknown_key", {"the game has no key or tag '", name, "'"}, {suggest_name(name, names)});
}

int get_value(lua_State* state) {
  lua_settop(state, 2);
  const AnyKey key = key_argument(state, 2);
  void* value = erased::try_get(own_entity(state), key);
  if (value == nullptr) return give(state, std::optional<bool>());
  if (key.value_type == nullptr) return give(state, true);
  binding::push_text(state, declared_name(state, 2, Kind::key));
  push_member(state, spot_at(key.value_type->type(), value), 1, 3);
  return 1;
}

int add_value(lua_State* state) {
  const Entity entity = living_entity(state);
  erased::get_or_add(entity, key_argument(state, 2));
  return get_value(state);
}

int start_owner(lua_State* state) {
  const Entity entity = living_entity(state);
  return start_process(state, 2, [&](const ProcessType& type, SpawnOptions options) {
    return erased::activate_owner(entity, type, options);
  });
}

int send_to_entity(lua_State* state) {
  lua_settop(state, 3);
  const Entity receiver = own_entity(state);
  const Message message = message_argument(state, 2);
  return give(state, set_off_hooks([&] { return receiver.send(message); }));
}

int post_to_entity(lua_State* state) {
  lua_settop(state, 3);
  const Entity receiver = own_entity(state);
  return give(state, receiver.post(message_argument(state, 2)));
}

int broadcast_from_entity(lua_State* state) {
  lua_settop(state, 4);
  const Entity top = own_entity(state);
  const Reach reach = argument<std::optional<Reach>>(state, 4).value_or(Reach::subtree);
  const Message message = message_argument(state, 2);
  return give(state, set_off_hooks([&] { return top.broadcast(message, reach); }));
}

int install_on_entity(lua_State* state) {
  lua_settop(state, 3);
  const Entity entity = living_entity(state);
  const CatalogueEntry& entry =
      program_of(state).entry_named("installer", declared_name(state, 2, Kind::installer));
  const Value fields = arguments_argument(state, 3, entry.type, entry.name);
  detail::run_installer(*static_cast<const detail::InstallerType*>(entry.details), fields.get(),
                        entity);
  return 0;
}

const BehaviourType& behaviour_argument(lua_State* state) {
  return named_argument<BehaviourType>(state, 2, Kind::behaviour);
}

int find_own_behaviour(lua_State* state) {
  const Entity entity = own_entity(state);
  const BehaviourType& type = behaviour_argument(state);
  if (erased::behaviour(entity, type) == nullptr) return give(state, std::optional<bool>());
  lua_pushlightuserdata(state, pack_behaviour(entity, program_of(state).behaviour_number(type)));
  return 1;
}

int add_own_behaviour(lua_State* state) {
  lua_settop(state, 3);
  spend(state, instructions_per_birth);
  const Entity entity = living_entity(state);
  const BehaviourType& type = behaviour_argument(state);
  erased::add_behaviour(entity, type,
                        arguments_argument(state, 3, type.type, type.name.text()).get());
  return find_own_behaviour(state);
}

int switch_own_behaviour(lua_State* state) {
  const Entity entity = living_entity(state);
  const BehaviourType& type = behaviour_argument(state);
  erased::set_behaviour_enabled(entity, type, argument<bool>(state, 3));
  return 0;
}

Unpacked own_behaviour(lua_State* state) {
  const Unpacked handle = handle_at(state, 1);
  if (handle.kind != Unpacked::Kind::behaviour) {
    fail_wrong_type(state, 1, {"the value before the colon"}, "a behaviour");
  }
  return handle;
}

int behaviour_is_alive(lua_State* state) {
  const Unpacked handle = own_behaviour(state);
  const BehaviourType& type = *program_of(state).behaviours.at(handle.behaviour);
  return give(state, erased::behaviour(handle.entity, type) != nullptr);
}

struct EntityTable : EntityOptions {
  TW_FIELDS(name, parent, position, rotation, scale)
};

struct PrefabTable : PrefabOptions {
  TW_FIELDS(name, parent, position, rotation, process_parent, position_3d, rotation_3d)
};

struct SearchTable : Search {
  TW_FIELDS(center, radius, layers, ignore)
};

int make_entity(lua_State* state) {
  spend(state, instructions_per_birth);
  return give(state, create_entity(argument<EntityTable>(state, 1)));
}

int make_prefab(lua_State* state) {
  lua_settop(state, 3);
  spend(state, 4 * instructions_per_birth);
  const auto prefab = argument<Name>(state, 1);
  const auto options = argument<PrefabTable>(state, 2);
  Callback set_up(state, 3);
  const Entity root = spawn_prefab(prefab, options, [&](Entity born) {
    if (set_up.is_given()) set_up.call(pack_entity(born));
  });
  set_up.raise_any_error();
  return give(state, root);
}

int query_entities(lua_State* state) {
  const int count = lua_gettop(state);
  if (count > static_cast<int>(detail::max_query_terms)) {
    fail("lua.wrong_type", {"a query can require ", detail::max_query_terms, " keys"});
  }
  detail::QueryTerms terms;
  for (int index = 1; index <= std::max(count, 1); ++index)
    terms.require(key_argument(state, index));
  return give(state, detail::matches_of(terms));
}

int find_closest_entity(lua_State* state) {
  lua_settop(state, 2);
  const auto search = argument<SearchTable>(state, 1);
  if (lua_isnil(state, 2)) return give(state, find_closest(search));
  // The search is over before the script is asked, as that may change what it searched.
  Vector<Entity> nearest = find_all(search);
  nearest.resize(find_nearby(search, nearest));
  spend(state, 10 * std::ssize(nearest));
  for (const Entity each : nearest) {
    if (!each.alive()) continue;
    lua_pushvalue(state, 2);
    push_entity(state, each);
    lua_call(state, 1, 1);
    if (lua_toboolean(state, -1) != 0) return give(state, each);
    lua_pop(state, 1);
  }
  return give(state, Entity());
}

const Function entity_functions[] = {
    {"Entity:alive()", "False once it has been killed.", [](Entity self) { return self.alive(); }},
    {"Entity:kill()", "Ends it, its descendants and their processes.",
     [](Entity self) { set_off_hooks([&] { self.kill(); }); }, Side::game},
    {"Entity:has(key: table|string) -> boolean", "Whether it has the value or tag.",
     Raw{[](lua_State* state) {
       const Entity self = own_entity(state);
       return give(state, self.has(key_argument(state, 2)));
     }}},
    {"Entity:get(key: table|string) -> any", "The value, or nil if it has none.", Raw{&get_value}},
    {"Entity:add(key: table|string) -> any", "Adds a tag, or a key's default, unless it has it.",
     Raw{&add_value}, Side::game},
    {"Entity:remove(key: table|string) -> boolean", "False if it had no such value or tag.",
     Raw{[](lua_State* state) {
       const Entity self = own_entity(state);
       return give(state, self.remove(key_argument(state, 2)));
     }},
     Side::game},
    {"Entity:name()", "Empty if it has none.", [](Living self) { return self->name(); }},
    {"Entity:set_name(name)", "For `find_entity` and `child`.",
     [](Living self, Name name) { self->set_name(name); }, Side::game},
    {"Entity:prefab()", "Empty unless it was made from one.",
     [](Living self) { return self->prefab(); }},

    {"Entity:position()", "In the world.", [](Living self) { return self->position(); }},
    {"Entity:set_position(position)", "In the world.",
     [](Living self, Vec2 to) { self->set_position(to); }, Side::game},
    {"Entity:move_by(offset)", "In the world.", [](Living self, Vec2 by) { self->move_by(by); },
     Side::game},
    {"Entity:teleport(position)", "Moves it with no interpolation in the picture.",
     [](Living self, Vec2 to) { self->teleport(to); }, Side::game},
    {"Entity:rotation()", "In radians, clockwise.", [](Living self) { return self->rotation(); }},
    {"Entity:set_rotation(angle)", "In radians, clockwise.",
     [](Living self, float angle) { self->set_rotation(angle); }, Side::game},
    {"Entity:position_3d()", "In the world.", [](Living self) { return self->position_3d(); }},
    {"Entity:set_position_3d(position)", "In the world.",
     [](Living self, Vec3 to) { self->set_position_3d(to); }, Side::game},
    {"Entity:teleport_3d(position)", "Moves it with no interpolation in the picture.",
     [](Living self, Vec3 to) { self->teleport_3d(to); }, Side::game},
    {"Entity:rotation_3d()", "In the world.", [](Living self) { return self->rotation_3d(); }},
    {"Entity:set_rotation_3d(rotation)", "In the world.",
     [](Living self, Quat to) { self->set_rotation_3d(to); }, Side::game},

    {"Entity:parent() -> tw.Entity?", "Nil for a root.",
     [](Living self) { return self->parent(); }},
    {"Entity:children()", "In the order of attaching.",
     [](Living self) { return self->children(); }},
    {"Entity:child(path) -> tw.Entity?", R"(By name, or by a path such as "arm/hand".)",
     [](Living self, std::string_view path) { return self->child(path); }},
    {"Entity:set_parent(parent?)", "It keeps its transform. Nil makes it a root.",
     [](Living self, Entity parent) { self->set_parent(parent); }, Side::game},
    {"Entity:slot(name)", "The entity that a designer bound to this name.",
     [](Living self, Name name) { return self->slot(name); }},

    {"Entity:play(clip)", "Starts a clip of its sprite, unless that is the current one.",
     [](Living self, Name clip) { static_cast<void>(self->play(clip)); }, Side::game},
    {"Entity:restart(clip)", "Starts a clip from its first frame, and gives its length in ticks.",
     [](Living self, Name clip) { return self->restart(clip); }, Side::game},
    {"Entity:show_frame(frame)", "Stops any clip, and shows a named frame.",
     [](Living self, Name frame) { self->show_frame(frame); }, Side::game},
    {"Entity:clip_finished()", "Whether the clip has been shown through once.",
     [](Living self) { return self->clip_finished(); }},

    {"Entity:owner() -> tw.Process?", "Its process.", [](Entity self) { return self.owner(); }},
    {"Entity:start(type: table|string, arguments?: table, options?: table) -> tw.Process",
     "Spawns a process that owns it.", Raw{&start_owner}, Side::game},
    {"Entity:set_ends_with_process(ends)", "Otherwise it outlives its owner.",
     [](Living self, bool ends) { self->set_ends_with_process(ends); }, Side::game},
    {R"(Entity:send(type: table|string, fields?: table) -> "handled"|"unhandled"|"busy"|"gone")",
     "Calls its owner's handler now.", Raw{&send_to_entity}, Side::game},
    {"Entity:post(type: table|string, fields?: table) -> boolean",
     "Queues a message for its owner.", Raw{&post_to_entity}, Side::game},
    {R"(Entity:broadcast(type: table|string, fields?: table, reach?: "subtree"|"descendants"|"children") -> boolean)",
     "Sends down the scene. True if any owner handled it.", Raw{&broadcast_from_entity},
     Side::game},

    {"Entity:install(installer: table|string, fields?: table)", "Runs an installer on it.",
     Raw{&install_on_entity}, Side::game},
    {"Entity:add_behaviour(type: table|string, fields?: table) -> tw.Behaviour",
     "The behaviour catches up at once.", Raw{&add_own_behaviour}, Side::game},
    {"Entity:behaviour(type: table|string) -> tw.Behaviour?", "Nil if it has none.",
     Raw{&find_own_behaviour}},
    {"Entity:remove_behaviour(type: table|string) -> boolean", "False if it had none.",
     Raw{[](lua_State* state) {
       const Entity self = own_entity(state);
       return give(state, erased::remove_behaviour(self, behaviour_argument(state)));
     }},
     Side::game},
    {"Entity:set_behaviour_enabled(type: table|string, enabled: boolean)",
     "Switches one behaviour.", Raw{&switch_own_behaviour}, Side::game},
    {"Entity:set_enabled(enabled)", "Switches all of its behaviours.",
     [](Living self, bool enabled) { self->set_enabled(enabled); }, Side::game},
    {"Entity:set_mask(mask)", "It stands still while any of these flags is blocked.",
     [](Living self, Mask mask) { self->set_mask(mask); }, Side::game},
    {"Behaviour:alive() -> boolean", "False once it has been removed.", Raw{&behaviour_is_alive}},
    {"Behaviour:entity() -> tw.Entity", "The entity that it is on.",
     Raw{[](lua_State* state) { return give(state, own_behaviour(state).entity); }}},

    {"create_entity(options?: { name?: string, parent?: tw.Entity, position?: tw.Vec2, rotation?: "
     "number, scale?: tw.Vec2 }) -> tw.Entity",
     "Births an entity that has only a transform.", Raw{&make_entity}, Side::game},
    {"spawn_prefab(prefab: string, options?: { name?: string, parent?: tw.Entity, position?: "
     "tw.Vec2, rotation?: number, process_parent?: tw.Process, position_3d?: tw.Vec3, "
     "rotation_3d?: tw.Quat }, set_up?: fun(root: tw.Entity)) -> tw.Entity",
     "`set_up` runs before any behaviour's `init`.", Raw{&make_prefab}, Side::game},
    {"find_entity(name) -> tw.Entity?", "The oldest of that name. It searches, so keep the result.",
     [](Name name) { return find_entity(name); }},
    {"find_by_id(id) -> tw.Entity?", "The one that a scene gave this ID.",
     [](std::string_view id) { return find_by_id(id); }},
    {"query(...: table|string) -> tw.Entity[]", "Those that have all of these keys and tags.",
     Raw{&query_entities}},
    {"find_closest(search: { center?: tw.Vec2, radius?: number, layers?: integer, ignore?: "
     "tw.Entity }, accept?: (fun(entity: tw.Entity): boolean)) -> tw.Entity?",
     "Among the entities that have a footprint.", Raw{&find_closest_entity}},
    {"find_all(search)", "The entities whose footprints touch a circle, in the order of IDs.",
     [](const SearchTable& search) { return find_all(search); }},
};

}  // namespace

void link_entity_functions() {}

}  // namespace tw::lua
