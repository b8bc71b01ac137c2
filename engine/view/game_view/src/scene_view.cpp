#include <algorithm>

#include <tickwork/canvas/sprite_writer.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/game_view/game_view.hpp>
#include <tickwork/game_view/scene_view.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {

inline void SceneView::keep(Entity entity, const Transform& transform) {
  if (entity.index() >= now_.size()) [[unlikely]] {
    now_.resize(std::size_t{2} * (entity.index() + 1));
  }
  Pose& pose = now_[entity.index()];
  pose.transform = transform;
  pose.entity = entity;
  pose.moment = moment_;
}

void SceneView::remember() {
  if (!sprites_kept_) {
    for_each_sprite(world_,
                    [&](const PlacedSprite& placed) { keep(placed.entity, placed.transform); });
  }
  const ReadScope scope(world_);
  for (const Entity entity : asked_for_) {
    if (entity.alive()) keep(entity, entity.world_transform());
  }
  camera_before_ = active_camera(world_);
  now_.swap(before_);
  ++moment_;
  sprites_kept_ = false;
}

void SceneView::forget() {
  moment_ += 2;
  sprites_kept_ = false;
  camera_before_.reset();
  corrections_.clear();
}

template <class Visit>
void SceneView::for_each_place(const Visit& visit) const {
  if (const std::optional<PlacedCamera> camera = active_camera(world_)) {
    visit(camera->entity, camera->position, camera->teleports);
  }
  for_each_sprite(world_, [&](const PlacedSprite& placed) {
    visit(placed.entity, placed.transform.position, placed.transform.teleports);
  });
  const ReadScope scope(world_);
  for (const Entity entity : asked_for_) {
    if (!entity.alive()) continue;
    const Transform place = entity.world_transform();
    visit(entity, place.position, place.teleports);
  }
}

void SceneView::before_correction() {
  for_each_place([this](Entity entity, Vec2 position, auto teleports) {
    corrections_.note_before(entity, position, teleports);
  });
}

void SceneView::after_correction() {
  const float furthest = static_cast<float>(world_.content().settings.view_size.x) / 4;
  for_each_place([&](Entity entity, Vec2 position, auto teleports) {
    const Vec2 moved = corrections_.note_after(entity, position, teleports, furthest);
    if (entity.index() < before_.size()) before_[entity.index()].transform.position += moved;
    if (camera_before_ && camera_before_->entity == entity) camera_before_->position += moved;
  });
  sprites_kept_ = false;
}

void SceneView::begin_frame(float alpha, float seconds) {
  corrections_.ease(seconds);
  alpha_ = alpha;
  asked_for_.clear();
}

[[gnu::always_inline]] inline Transform SceneView::between(Entity entity,
                                                           const Transform& now) const {
  if (entity.index() >= before_.size() || alpha_ >= 1) return now;
  const Pose& pose = before_[entity.index()];
  const Transform& before = pose.transform;
  if (pose.moment + 1 != moment_ || pose.entity != entity || before.teleports != now.teleports) {
    return now;
  }
  Transform result = now;
  result.position = lerp(before.position, now.position, alpha_);
  if (before.rotation != now.rotation) {
    result.rotation = lerp_angle(before.rotation, now.rotation, alpha_);
  }
  // A change of sign is a flip, which should not pass through nothing.
  if (before.scale != now.scale && before.scale.x * now.scale.x >= 0 &&
      before.scale.y * now.scale.y >= 0) {
    result.scale = lerp(before.scale, now.scale, alpha_);
  }
  return result;
}

[[gnu::always_inline]] inline Transform SceneView::shown(Entity entity,
                                                         const Transform& now) const {
  Transform place = between(entity, now);
  if (corrections_.any()) [[unlikely]] {
    place.position += corrections_.offset(entity, now.teleports);
  }
  return place;
}

ViewCamera SceneView::camera(Vec2 view_size) const {
  const std::optional<PlacedCamera> now = active_camera(world_);
  if (!now) return {.position = view_size / 2, .view_size = view_size};
  const bool glides = camera_before_ && camera_before_->entity == now->entity &&
                      camera_before_->teleports == now->teleports;
  const PlacedCamera& before = glides ? *camera_before_ : *now;
  return {.position = lerp(before.position, now->position, alpha_) +
                      corrections_.offset(now->entity, now->teleports),
          .zoom = lerp(before.zoom, now->zoom, alpha_),
          .rotation = lerp_angle(before.rotation, now->rotation, alpha_),
          .view_size = view_size};
}

Vec2 SceneView::position(Entity entity) const {
  if (!entity.has(builtin::sprite) || !entity.read(builtin::sprite).visible) {
    asked_for_.push_back(entity);
  }
  return shown(entity, entity.world_transform()).position;
}

[[gnu::always_inline]] inline void SceneView::draw_sprite(const PlacedSprite& placed,
                                                          SpriteWriter& writer) const {
  const Sprite& sprite = *placed.sprite;
  if (sprite.sheet.empty()) return;
  const Transform place = shown(placed.entity, placed.transform);
  const Vec2 position =
      sprite.offset == Vec2{} ? place.position : Transform(place).apply(sprite.offset);
  writer.add(sprite.sheet, position,
             {.frame = sprite.frame,
              .layer = sprite.layer,
              .tint = sprite.tint,
              .flash = sprite.flash,
              .rotation = place.rotation,
              .scale = place.scale,
              .flip_x = sprite.flip_x,
              .flip_y = sprite.flip_y,
              .additive = sprite.additive,
              .sort_y = sprite.sort_y});
}

void SceneView::draw(Canvas& world, Canvas& screen) {
  SpriteWriter world_writer(world);
  SpriteWriter screen_writer(screen);
  Entity current;
  try {
    for_each_sprite(world_, [&](const PlacedSprite& placed) {
      current = placed.entity;
      keep(placed.entity, placed.transform);
      draw_sprite(placed, placed.sprite->screen_space ? screen_writer : world_writer);
    });
  } catch (const Fault& fault) {
    const ReadScope scope(world_);
    Diagnostic problem = fault.diagnostic();
    problem.message +=
        concat({" (the sprite of ", to_string(current), ", at tick ", world_.tick(), ")"});
    problem.place = {};
    throw Fault(std::move(problem));
  }
  sprites_kept_ = true;
}

Vec2 ViewFrame::position(Entity entity) const { return scene.position(entity); }

}  // namespace tw
