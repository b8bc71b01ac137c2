#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tickwork/entity/entity.hpp>
#include <tickwork/game_view/corrections.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>

namespace tw {

struct Pose;

/// Keeps a `Scene3D` in step with a world's models, lights, camera and environment, part of the way
/// from where they were to where they are. It looks through the world once a tick; a frame costs
/// only as much as is moving.
class SceneView3D {
public:
  /// Both must outlive it.
  SceneView3D(const World& world, Scene3D& scene);
  ~SceneView3D();
  SceneView3D(const SceneView3D&) = delete;
  SceneView3D& operator=(const SceneView3D&) = delete;

  /// Call it just before the world moves a tick, forwards or back.
  void remember();
  /// Call it after the world has changed in any other way, so that nothing glides.
  void forget();
  /// Call these around a rollback. Nothing jumps: what it moved glides over the next few frames.
  void before_correction();
  void after_correction();
  /// Call it after `Scene3D::begin`. `alpha` runs from 0, for the remembered places, to 1.
  /// `seconds` have passed since the last frame.
  void show(float alpha, float seconds = 0);

  [[nodiscard]] bool has_camera() const { return has_camera_; }
  /// In the world, for this frame. The world must be current for reading.
  [[nodiscard]] Transform3D transform(Entity entity) const;

private:
  struct Place {
    Entity entity;
    std::uint32_t scan = 0;  ///< The last that saw it.
    Transform3D before;
    Transform3D now;
  };
  struct Shown {
    Entity entity;
    std::uint32_t scan = 0;
    ModelId id{};
    bool settled = false;  ///< The scene has it at `Place::now`, with no pose.
  };

  [[nodiscard]] Transform3D shown_at(const Place& place) const;
  void scan();
  const Place& track(Entity entity);
  void scan_model(Entity entity, const Model3D& look);
  void show_model(Entity entity);
  void show_camera();

  const World& world_;
  Scene3D& scene_;
  float alpha_ = 1;
  std::uint32_t scan_ = 1;
  std::int64_t scanned_tick_ = 0;
  bool stale_ = true;
  bool going_back_ = false;
  bool has_camera_ = false;
  std::vector<Place> places_;  ///< By the entity's index, like `shown_`.
  std::vector<Shown> shown_;
  std::size_t shown_count_ = 0;
  std::vector<Entity> changing_;
  Corrections<Vec3> corrections_;
  mutable std::vector<Entity> asked_for_;  ///< They may have nothing to draw.
  std::unique_ptr<Pose> pose_;
};

}  // namespace tw
