#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/view_camera.hpp>
#include <tickwork/entity/drawing.hpp>
#include <tickwork/game_view/corrections.hpp>

namespace tw {

class SpriteWriter;

/// Draws a world's sprites part of the way from where they were to where they are. It keeps the
/// earlier places itself, so the world holds none, and time may run either way.
class SceneView {
public:
  /// The world must outlive it.
  explicit SceneView(const World& world) : world_(world) {}

  /// Call it just before the world moves a tick, forwards or back.
  void remember();
  /// Call it after the world has jumped, so that nothing glides from where it was.
  void forget();
  /// Call these around a rollback. Nothing jumps: what it moved glides over the next few frames.
  void before_correction();
  void after_correction();
  /// `alpha` runs from 0, for the remembered places, to 1. `seconds` have passed since the last.
  void begin_frame(float alpha, float seconds = 0);

  /// With no camera entity, the world coincides with the screen.
  [[nodiscard]] ViewCamera camera(Vec2 view_size) const;
  /// The world must be current for reading.
  [[nodiscard]] Vec2 position(Entity entity) const;
  void draw(Canvas& world, Canvas& screen);

private:
  struct Pose {
    Transform transform;
    Entity entity;
    std::uint32_t moment = 0;  ///< Tells a fresh pose from one that was left in the table.
  };

  void keep(Entity entity, const Transform& transform);
  [[nodiscard]] Transform between(Entity entity, const Transform& now) const;
  [[nodiscard]] Transform shown(Entity entity, const Transform& now) const;
  template <class Visit>
  void for_each_place(const Visit& visit) const;
  void draw_sprite(const PlacedSprite& placed, SpriteWriter& writer) const;

  const World& world_;
  float alpha_ = 1;
  std::uint32_t moment_ = 2;
  bool sprites_kept_ = false;  ///< Drawing keeps them as it goes, which saves `remember` a pass.
  std::vector<Pose> now_;      ///< By the entity's index, like `before_`.
  std::vector<Pose> before_;
  std::optional<PlacedCamera> camera_before_;
  Corrections<Vec2> corrections_;
  mutable std::vector<Entity> asked_for_;  ///< They may have no sprite.
};

}  // namespace tw
