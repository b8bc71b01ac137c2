#include "scenes.hpp"

#include <algorithm>
#include <utility>

#include <tickwork/content/content.hpp>

#include "owners.hpp"
#include "scene_reader.hpp"

namespace tw {
namespace {

using detail::PlannedEntity;
using detail::PlannedRoot;
using detail::SceneReader;

struct PlacedEntity {
  std::uint64_t id;
  Entity entity;
};

/// The living entities that the scene gave IDs, sorted by those.
Vector<PlacedEntity> living_from(Name scene) {
  Vector<PlacedEntity> living;
  detail::entities().for_each(detail::placement_key,
                              [&](Entity entity, const detail::Placement& at) {
                                if (at.scene == scene) living.push_back({at.id, entity});
                              });
  std::ranges::sort(living, {}, [](const PlacedEntity& of) { return std::pair(of.id, of.entity); });
  return living;
}

Entity find_placed(std::span<const PlacedEntity> living, std::uint64_t id) {
  const auto found = std::ranges::lower_bound(living, id, {}, &PlacedEntity::id);
  return found != living.end() && found->id == id ? found->entity : Entity();
}

/// Plans a scene, and matches its entities with any that are alive.
void plan_against_world(SceneReader& reader, Name scene) {
  reader.plan.plan_scene(detail::require_scene(scene));
  reader.require_ok();
  const Vector<PlacedEntity> living = living_from(scene);
  for (PlannedEntity& planned : reader.plan.entities)
    planned.entity = find_placed(living, planned.id);
}

void birth_planned(SceneReader& reader, Name scene) {
  detail::HeldBehaviours held;
  reader.birth(scene, {});
  reader.require_ok();
  held.start();
}

void note_roots(const detail::ScenePlan& plan) {
  Vector<detail::SceneRoot>& noted = detail::entities().scene_roots;
  noted.clear();
  for (const PlannedRoot& root : plan.roots) {
    noted.push_back({plan.entities[root.first].id, root.fingerprint});
  }
  std::ranges::sort(noted, {}, &detail::SceneRoot::id);
}

void kill_those_to_be_born(const detail::ScenePlan& plan) {
  for (const PlannedEntity& planned : plan.entities) {
    if (plan.roots[planned.root].to_be_born) planned.entity.kill();
  }
}

/// Whether any text in it could be a reference to an entity that is about to be born.
bool mentions_newborn(const detail::ScenePlan& plan, const Json& json) {
  if (json.is_string()) {
    const std::uint32_t index = plan.find(0, json.as_string()).index;
    return index != detail::not_planned && plan.roots[plan.entities[index].root].to_be_born;
  }
  const auto in_member = [&](const JsonMember& member) {
    for (const std::string_view plain :
         {"id", "name", "prefab", "sprite", "tags", "mask", "comment"}) {
      if (member.key == plain && json.contains("id")) return false;
    }
    return mentions_newborn(plan, member.value);
  };
  return std::ranges::any_of(json.members(), in_member) ||
         std::ranges::any_of(json.items(),
                             [&](const Json& item) { return mentions_newborn(plan, item); });
}

void choose_changed_roots(detail::ScenePlan& plan) {
  const Vector<detail::SceneRoot>& before = detail::entities().scene_roots;
  for (PlannedRoot& root : plan.roots) {
    const std::uint64_t id = plan.entities[root.first].id;
    const auto old = std::ranges::lower_bound(before, id, {}, &detail::SceneRoot::id);
    root.to_be_born = old == before.end() || old->id != id || old->fingerprint != root.fingerprint;
  }
  for (bool spread = true; spread;) {
    spread = false;
    for (PlannedRoot& root : plan.roots) {
      if (root.to_be_born || !plan.entities[root.first].entity.alive()) continue;
      root.to_be_born = mentions_newborn(plan, *root.description);
      spread = spread || root.to_be_born;
    }
  }
}

void reload_current_scene() {
  detail::EntityStore& store = detail::entities();
  if (store.scene.empty()) return;
  SceneReader reader(world().content());
  plan_against_world(reader, store.scene);
  choose_changed_roots(reader.plan);

  const Vector<detail::SceneRoot> before = store.scene_roots;
  const Vector<PlacedEntity> living = living_from(store.scene);
  note_roots(reader.plan);
  for (const detail::SceneRoot& old : before) {
    if (!std::ranges::binary_search(store.scene_roots, old.id, {}, &detail::SceneRoot::id)) {
      find_placed(living, old.id).kill();
    }
  }
  kill_those_to_be_born(reader.plan);
  birth_planned(reader, store.scene);
}

template <class Body>
Result<> all_or_nothing(World& world, Body body) {
  const Snapshot before = world.snapshot();
  Result<> outcome = world.run(body);
  if (!outcome) world.restore(before);
  return outcome;
}

}  // namespace

const Json& detail::require_scene(Name name) {
  const Content& content = viewed_world().content();
  if (const Json* scene = content.scene(name)) return *scene;
  const AllowHeap allow;
  Diagnostic problem{.code = "scene.unknown_scene",
                     .message = concat({"the project has no scene '", name, "'"}),
                     .remedy = content.suggest(AssetKind::scene, name.text())};
  if (name == content.settings.start_scene) problem.place = content.settings.start_scene_place;
  throw Fault(std::move(problem));
}

const Json& detail::require_prefab(Name name) {
  const Content& content = viewed_world().content();
  if (const Json* prefab = content.prefab(name)) return *prefab;
  const AllowHeap allow;
  throw Fault({.code = "scene.unknown_prefab",
               .message = concat({"the project has no prefab '", name, "'"}),
               .remedy = content.suggest(AssetKind::prefab, name.text())});
}

void detail::enter_next_scene(EntityStore& store) {
  const Name scene = std::exchange(store.next_scene, {});
  clear_scene(store);
  SceneReader reader(world().content());
  plan_against_world(reader, scene);
  for (PlannedRoot& root : reader.plan.roots) {
    root.to_be_born = !reader.plan.entities[root.first].entity.alive();
  }
  store.scene = scene;
  note_roots(reader.plan);
  birth_planned(reader, scene);
}

Entity spawn_prefab(Name prefab, const PrefabOptions& options, FunctionRef<void(Entity)> set_up) {
  if (options.parent != Entity())
    detail::entities().require_alive(options.parent, "give a child to");
  SceneReader reader(world().content());
  reader.plan.plan_prefab(prefab, detail::require_prefab(prefab));
  reader.require_ok();
  detail::HeldBehaviours held;
  reader.birth({}, options);
  reader.require_ok();
  const Entity root = reader.plan.entities.front().entity;
  if (set_up && root.alive()) set_up(root);
  held.start();
  return root;
}

void change_scene(Name scene) {
  static_cast<void>(detail::require_scene(scene));
  detail::entities().next_scene = scene;
}

Name current_scene() {
  const detail::EntityStore* store = detail::viewed_entities();
  return store != nullptr ? store->scene : Name();
}

Entity find_by_id(std::string_view id) {
  const detail::EntityStore* store = detail::viewed_entities();
  if (store == nullptr) return {};
  std::uint64_t wanted = 0;
  for (std::size_t begin = 0; begin <= id.size();) {
    const std::string_view part = id.substr(begin, id.find('/', begin) - begin);
    wanted = detail::nested_id(wanted, part);
    begin += part.size() + 1;
  }
  // A survivor from another scene may share the ID. The current scene's comes first.
  Entity found;
  store->for_each(detail::placement_key, [&](Entity entity, const detail::Placement& at) {
    if (at.id == wanted && (found == Entity() || at.scene == store->scene)) found = entity;
  });
  return found;
}

Entity rebirth(std::string_view id) {
  const Name scene = current_scene();
  SceneReader reader(world().content());
  plan_against_world(reader, scene);
  const std::uint32_t index = reader.plan.find(0, id).index;
  if (index == detail::not_planned || reader.plan.entities[index].parent != detail::not_planned) {
    fail("scene.unknown_id", {"'", scene, "' has no top-level entity with the ID '", id, "'"},
         {reader.plan.suggest_id(0, id)});
  }
  for (PlannedRoot& root : reader.plan.roots) root.to_be_born = root.first == index;
  kill_those_to_be_born(reader.plan);
  birth_planned(reader, scene);
  return reader.plan.entities[index].entity;
}

Result<> load_scene(World& world, Name scene) {
  return all_or_nothing(world, [&] {
    change_scene(scene);
    detail::enter_next_scene(detail::entities());
  });
}

Result<> reload_scene(World& world) {
  return all_or_nothing(world, [] { reload_current_scene(); });
}

}  // namespace tw
