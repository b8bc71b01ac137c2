#include <algorithm>
#include <utility>

#include <tickwork/animation/animator.hpp>
#include <tickwork/animation/pose.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/game_view/game_view.hpp>
#include <tickwork/game_view/scene_view_3d.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

bool same_place(const Transform3D& a, const Transform3D& b) {
  return a.position == b.position && a.rotation == b.rotation && a.scale == b.scale;
}

Transform3D between_places(const Transform3D& before, const Transform3D& now, float alpha) {
  if (alpha >= 1 || before.teleports != now.teleports) return now;
  // A change of sign is a flip, which should not pass through nothing.
  const Vec3 signs = before.scale * now.scale;
  const bool flips = signs.x < 0 || signs.y < 0 || signs.z < 0;
  return {.position = lerp(before.position, now.position, alpha),
          .rotation = nlerp(before.rotation, now.rotation, alpha),
          .scale = flips ? now.scale : lerp(before.scale, now.scale, alpha),
          .teleports = now.teleports};
}

template <class Item>
Item& item_of(std::vector<Item>& table, Entity entity) {
  if (entity.index() >= table.size()) table.resize(std::size_t{entity.index()} + 1);
  return table[entity.index()];
}

[[noreturn]] void blame_entity(Diagnostic problem, Entity entity) {
  problem.message += concat({" (in ", to_string(entity), ", at tick ", current_tick(), ")"});
  problem.place = {};
  throw Fault(std::move(problem));
}

}  // namespace

SceneView3D::SceneView3D(const World& world, Scene3D& scene)
    : world_(world), scene_(scene), pose_(std::make_unique<Pose>()) {}

SceneView3D::~SceneView3D() = default;

void SceneView3D::remember() {
  const ReadScope scope(world_);
  scan();
  for (const Entity entity : asked_for_) {
    if (entity.alive()) track(entity);
  }
  stale_ = true;
}

void SceneView3D::forget() {
  ++scan_;
  stale_ = true;
  corrections_.clear();
}

void SceneView3D::before_correction() {
  const ReadScope scope(world_);
  scan();
  for (const Place& place : places_) {
    if (place.scan != scan_) continue;
    corrections_.note_before(place.entity, place.now.position, place.now.teleports);
  }
}

void SceneView3D::after_correction() {
  constexpr float furthest_metres = 5;
  const ReadScope scope(world_);
  for (Place& place : places_) {
    if (place.scan != scan_ || !place.entity.alive()) continue;
    const Transform3D now = place.entity.world_transform_3d();
    if (!same_place(now, place.now)) item_of(shown_, place.entity).settled = false;
    // The next scan takes `now` for the place in the tick before.
    place.now = place.before;
    place.now.position +=
        corrections_.note_after(place.entity, now.position, now.teleports, furthest_metres);
  }
  stale_ = true;
}

Transform3D SceneView3D::shown_at(const Place& place) const {
  Transform3D shown = between_places(place.before, place.now, alpha_);
  shown.position += corrections_.offset(place.entity, place.now.teleports);
  return shown;
}

const SceneView3D::Place& SceneView3D::track(Entity entity) {
  Place& place = item_of(places_, entity);
  if (place.scan == scan_ && place.entity == entity) return place;
  const Transform3D now = entity.world_transform_3d();
  const bool glides = place.entity == entity && place.scan + 1 == scan_;
  place = {entity, scan_, glides ? place.now : now, now};
  return place;
}

void SceneView3D::scan() {
  if (!std::exchange(stale_, false) && world_.tick() == scanned_tick_) return;
  going_back_ = world_.tick() < std::exchange(scanned_tick_, world_.tick());
  ++scan_;
  changing_.clear();
  std::size_t seen_count = 0;
  query(builtin::model).read([&](Entity entity, const Model3D& look) {
    if (!look.visible || look.asset.empty()) return;
    scan_model(entity, look);
    ++seen_count;
  });
  for (auto shown = shown_.begin(); shown_count_ > seen_count; ++shown) {
    if (shown->id == ModelId{} || shown->scan == scan_) continue;
    scene_.remove_model(std::exchange(shown->id, {}));
    --shown_count_;
  }
  query(builtin::light).read([&](Entity entity, const Light&) { track(entity); });
  query(builtin::camera_3d).read([&](Entity entity, const Camera3D&) { track(entity); });
  for (const Entity entity : asked_for_) {
    if (entity.alive()) track(entity);
  }
}

void SceneView3D::scan_model(Entity entity, const Model3D& look) {
  const Transform3D last = item_of(places_, entity).now;
  const Place& place = track(entity);
  Shown& shown = item_of(shown_, entity);
  const bool fresh = shown.id == ModelId{};
  if (fresh || shown.entity != entity || !same_place(last, place.now) ||
      scene_.models()[static_cast<std::size_t>(shown.id) - 1].look != look ||
      entity.has(builtin::animator)) {
    if (const Result<> known = check_model(world_.content(), look); !known) {
      blame_entity(known.error(), entity);
    }
    shown.settled = false;
  }
  if (fresh) {
    shown.id = scene_.add_model(look, place.now);
    ++shown_count_;
  }
  shown.entity = entity;
  shown.scan = scan_;
  if (!shown.settled) changing_.push_back(entity);
}

void SceneView3D::show_model(Entity entity) {
  Shown& shown = shown_[entity.index()];
  const Place& place = places_[entity.index()];
  const Model3D& look = entity.read(builtin::model);
  const ModelAsset& asset = *world_.content().find<ModelAsset>(look.asset);
  // An animator knows the tick before its own, but not the one after.
  const bool glides = !going_back_ && place.before.teleports == place.now.teleports;
  const bool posed = pose_of(entity, asset, glides ? alpha_ : 1, *pose_);
  scene_.change_model(shown.id, look, shown_at(place),
                      posed ? ShownPose{pose_->nodes, pose_->morph_weights} : ShownPose{});
  shown.settled = !posed && same_place(place.before, place.now) &&
                  corrections_.offset(entity, place.now.teleports) == Vec3{};
}

void SceneView3D::show_camera() {
  Entity chosen;
  Camera3D best;
  query(builtin::camera_3d).read([&](Entity entity, const Camera3D& camera) {
    if (!camera.active || (chosen != Entity() && camera.priority < best.priority)) return;
    chosen = entity;
    best = camera;
  });
  has_camera_ = chosen != Entity();
  scene_.camera = {.view_size = scene_.camera.view_size};
  if (!has_camera_) return;
  if (const Result<> sound = check_camera(best); !sound) blame_entity(sound.error(), chosen);
  const Transform3D place = transform(chosen);
  scene_.camera = {place.position,           place.rotation,     best.field_of_view,
                   best.orthographic_height, best.near_distance, best.far_distance,
                   scene_.camera.view_size};
}

void SceneView3D::show(float alpha, float seconds) {
  corrections_.ease(seconds);
  const ReadScope scope(world_);
  alpha_ = alpha;
  scan();
  asked_for_.clear();
  for (const Entity entity : changing_) show_model(entity);
  std::erase_if(changing_, [&](Entity entity) { return shown_[entity.index()].settled; });
  query(builtin::light).read([&](Entity entity, const Light& light) {
    scene_.light(light, transform(entity));
  });
  scene_.environment = {};
  query(builtin::environment).read([&](const Environment& each) { scene_.environment = each; });
  show_camera();
}

Transform3D SceneView3D::transform(Entity entity) const {
  asked_for_.push_back(entity);
  if (entity.index() < places_.size()) {
    const Place& place = places_[entity.index()];
    if (place.entity == entity && place.scan == scan_) {
      return shown_at(place);
    }
  }
  return entity.world_transform_3d();
}

Transform3D ViewFrame::transform_3d(Entity entity) const {
  return scene_3d != nullptr ? scene_3d->transform(entity) : entity.world_transform_3d();
}

Vec3 ViewFrame::position_3d(Entity entity) const { return transform_3d(entity).position; }

}  // namespace tw
