#include <tickwork/animation/animator.hpp>
#include <tickwork/editor_stage/stage.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/particles/particles.hpp>
#include <tickwork/physics/physics_2d.hpp>
#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/scenery/scenery.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/tile_map/tile_map.hpp>

namespace tw::editor {
namespace {

/// Only reserved: pages are taken as they are used.
constexpr std::size_t stage_memory_bytes = std::size_t{1} << 30U;

Transform3D lifted(const Transform& flat) {
  return {.position = {flat.position.x, flat.position.y, 0},
          .rotation = Quat::around({0, 0, 1}, flat.rotation),
          .scale = {flat.scale.x, flat.scale.y, 1}};
}

std::optional<Space> space_shown_by(Entity entity) {
  const auto has_any = [&](const auto&... keys) { return (entity.has(keys) || ...); };
  if (has_any(builtin::transform_3d, builtin::model, builtin::light, builtin::camera_3d,
              builtin::body_3d, builtin::character_3d))
    return Space::three_d;
  if (has_any(builtin::sprite, builtin::camera, builtin::tile_map, builtin::body_2d,
              builtin::character_2d, builtin::footprint, builtin::sensor, builtin::particles) ||
      entity.read(builtin::transform).position != Vec2{})
    return Space::two_d;
  return std::nullopt;
}

Json place_alone(const Json& description) {
  Json place = Json::object();
  for (const char* const key : {"position", "rotation", "scale"}) {
    if (const Json* value = description.find(key)) place.set(key, *value);
  }
  return place;
}

template <class T>
void take_value(Entity entity, const Key<T>& key, const Json& values) {
  if (const Json* json = values.find(key.name.text())) {
    ValueReader(UnknownFields::ignore).read(*json, entity.set(key, T{}));
  } else {
    entity.remove(key);
  }
}

}  // namespace

Transform3D place_of(Entity entity, Space space) {
  return space == Space::two_d ? lifted(entity.world_transform()) : entity.world_transform_3d();
}

Stage::Stage(std::shared_ptr<StageAssets> assets)
    : assets_(std::move(assets)),
      world_(std::make_unique<World>(WorldOptions{.content = &assets_->content(),
                                                  .memory_bytes = stage_memory_bytes,
                                                  .heap_policy = HeapPolicy::count})) {
  const WorldScope scope(*world_);
  cradle_ = create_entity();
}

Stage::~Stage() = default;

void Stage::show(std::span<const DocumentEntity> entities) {
  const WorldScope scope(*world_);
  const std::size_t first_rank = next_rank_;
  for (const DocumentEntity& each : entities) {
    Node& node = nodes_[*each.id];
    node.id = *each.id;
    node.rank = next_rank_++;
    replace(node, *each.description);
    const Node* parent = each.parent != nullptr ? &nodes_.at(*each.parent) : nullptr;
    const Entity above = parent != nullptr ? parent->entity : Entity();
    if (node.entity.parent() != above) node.entity.set_parent(above);
  }
  if (nodes_.size() == entities.size()) return;
  std::vector<std::string> gone;
  for (const auto& [id, node] : nodes_) {
    if (node.rank < first_rank) gone.push_back(id);
  }
  for (const std::string& id : gone) forget(id);
}

void Stage::revise(const std::string& id, const Json& description) {
  const WorldScope scope(*world_);
  if (const auto found = nodes_.find(id); found != nodes_.end())
    replace(found->second, description);
}

void Stage::mirror(const Json& changes) {
  const WorldScope scope(*world_);
  for (const Json& row : changes.at("changed").items()) {
    const std::string& id = row.at("id").as_string();
    Node& node = nodes_[id];
    if (!node.entity.alive()) {
      node = {.id = id, .entity = create_entity(), .rank = next_rank_++};
    }
    node.passing = !row.at("listed").as_bool();
    const Json& parent = row.at("parent");
    const Entity above = parent.is_string() ? nodes_.at(parent.as_string()).entity : Entity();
    if (node.entity.parent() != above) node.entity.set_parent(above);
    const auto take_all = [&](const auto&... keys) {
      (take_value(node.entity, keys, row.at("values")), ...);
    };
    take_all(builtin::transform, builtin::transform_3d, builtin::sprite, builtin::camera,
             builtin::tile_map, builtin::particles, builtin::model, builtin::animator,
             builtin::light, builtin::camera_3d, builtin::environment);
    if (parts_.size() <= node.entity.index()) parts_.resize(node.entity.index() + 1);
    parts_[node.entity.index()] = {&node};
    node.space = space_shown_by(node.entity);
  }
  for (const Json& id : changes.at("gone").items()) forget(id.as_string());
}

Result<Entity> Stage::birth(const Json& description) {
  try {
    return spawn_prefab(assets_->lend_prefab(description), {.parent = cradle_});
  } catch (const Fault& fault) {
    world_->forgive();
    while (cradle_.first_child() != Entity()) cradle_.first_child().kill();
    return failure(fault.diagnostic());
  }
}

void Stage::replace(Node& node, const Json& description) {
  const std::uint64_t hash = hash_json(description) | 1U;
  if (std::exchange(node.description_hash, hash) == hash) return;
  problems_.erase(node.id);
  Result<Entity> born = birth(description);
  if (!born) {
    problems_[node.id] = born.error();
    born = birth(place_alone(description));
  }
  const Entity old = std::exchange(node.entity, born ? *born : create_entity());
  node.entity.set_parent(old.parent());
  adopt(node);
  if (!node.space && (description.contains("position") || problems_.contains(node.id)))
    node.space = Space::two_d;
  for (const Entity child : old.children()) {
    if (node_of(child) != &node) child.set_parent(node.entity);
  }
  old.kill();
}

void Stage::adopt(Node& node) {
  node.space.reset();
  node.drawn = false;
  std::uint32_t number = 0;
  const auto take = [&](Entity entity) {
    if (parts_.size() <= entity.index()) parts_.resize(std::size_t{2} * (entity.index() + 1));
    parts_[entity.index()] = {&node, number++};
    if (!node.space) node.space = space_shown_by(entity);
    node.drawn = node.drawn || entity.has(builtin::sprite) || entity.has(builtin::model) ||
                 entity.has(builtin::tile_map);
    // With no trail, an emitter looks as if it had always stood where it is now.
    if (Particles* emitter = entity.try_get(builtin::particles)) emitter->trail.clear();
  };
  take(node.entity);
  for (const Entity inside : node.entity.descendants()) take(inside);
}

void Stage::forget(const std::string& id) {
  const auto found = nodes_.find(id);
  if (found == nodes_.end()) return;
  found->second.entity.kill();
  problems_.erase(id);
  nodes_.erase(found);
}

void Stage::preview(std::string_view id, Space space, const Transform3D& local) {
  const Entity entity = find(id);
  const WorldScope scope(*world_);
  if (!entity.alive()) return;
  node_of(entity)->description_hash = 0;
  if (space == Space::three_d) {
    entity.transform_3d() = local;
    return;
  }
  entity.transform() = {.position = {local.position.x, local.position.y},
                        .rotation = to_euler(local.rotation).z,
                        .scale = {local.scale.x, local.scale.y}};
}

Entity Stage::find(std::string_view id) const {
  const ReadScope scope(*world_);
  auto found = nodes_.find(std::string(id.substr(0, id.find('/'))));
  if (found != nodes_.end()) {
    id.remove_prefix(std::min(id.size(), found->first.size() + 1));
  } else {
    // A prefab that extends another has that one's children as if they were its own.
    found = nodes_.find("");
    if (found == nodes_.end()) return {};
  }
  Entity at = found->second.entity;
  while (!id.empty() && at != Entity()) {
    const std::string_view name = id.substr(0, id.find('/'));
    id.remove_prefix(std::min(id.size(), name.size() + 1));
    const Vector<Entity> inside = at.descendants();
    const auto named = std::ranges::find_if(inside, [&](Entity entity) {
      return node_of(entity) == &found->second && entity.name().text() == name;
    });
    at = named != inside.end() ? *named : Entity();
  }
  return at;
}

Stage::Node* Stage::node_of(Entity entity) const {
  return entity != Entity() && entity.index() < parts_.size() ? parts_[entity.index()].node
                                                              : nullptr;
}

const Stage::Node* Stage::owner_of(Entity entity) const {
  const ReadScope scope(*world_);
  while (node_of(entity) != nullptr && node_of(entity)->passing) entity = entity.parent();
  return node_of(entity);
}

std::uint64_t Stage::order_of(Entity entity) const {
  const Part& part = parts_.at(entity.index());
  return (std::uint64_t{part.node->rank} << 20U) + part.number;
}

std::optional<Space> Stage::space_of(std::string_view id) const {
  const ReadScope scope(*world_);
  for (Entity at = find(id); at != Entity(); at = at.parent()) {
    if (node_of(at)->space) return node_of(at)->space;
  }
  return std::nullopt;
}

std::optional<Stance> Stage::stance_of(std::string_view id, Space space) const {
  const ReadScope scope(*world_);
  const Entity entity = find(id);
  if (!entity.alive()) return std::nullopt;
  Stance stance{.world = place_of(entity, space)};
  if (entity.parent() != Entity()) stance.parent = place_of(entity.parent(), space);
  if (space == Space::two_d) {
    stance.local = lifted(entity.read(builtin::transform));
  } else if (const Transform3D* own = entity.try_read(builtin::transform_3d)) {
    stance.local = *own;
  }
  return stance;
}

std::optional<Space> Stage::main_space() const {
  std::size_t in_2d = 0;
  std::size_t in_3d = 0;
  for (const auto& [id, node] : nodes_) {
    if (node.space) ++(node.space == Space::two_d ? in_2d : in_3d);
  }
  if (in_2d + in_3d == 0) return std::nullopt;
  return in_3d > in_2d ? Space::three_d : Space::two_d;
}

}  // namespace tw::editor
