#pragma once

#include <optional>

#include <tickwork/canvas/view_camera.hpp>
#include <tickwork/editor_stage/space.hpp>
#include <tickwork/scene_3d/view_camera_3d.hpp>

namespace tw::editor {

/// Where the editor looks from. It keeps its place in each space. Points and distances on the
/// screen are in pixels of the output, from the viewport's top left corner.
struct Viewpoint {
  Space space = Space::two_d;
  Vec2 size{640, 360};
  float ui_scale = 1;  ///< Pixels for each unit of the interface: handles grow with it.

  Vec2 center;
  float zoom = 1;

  Vec3 focus;  ///< What the camera turns about.
  float pitch = -0.5F;
  float yaw = 0.6F;
  float distance = 12;
  bool orthographic = false;

  bool operator==(const Viewpoint&) const = default;

  /// For either space.
  [[nodiscard]] ViewCamera3D camera() const;
  [[nodiscard]] ViewCamera camera_2d() const { return {center, zoom, 0, size}; }
  /// How much of the world one pixel covers, at that point's depth.
  [[nodiscard]] float units_per_pixel(Vec3 point) const;
  /// Where the ray through a pixel meets a plane. Nothing if it runs along it, or away from it.
  [[nodiscard]] std::optional<Vec3> on_plane(Vec2 pixel, Vec3 origin, Vec3 normal) const;

  /// The picture follows the pointer's `travel`.
  void pan(Vec2 travel);
  void orbit(Vec2 travel);
  /// Turns where the camera stands.
  void look(Vec2 travel);
  /// Right, up and back from the camera, as fractions of `distance`.
  void fly(Vec3 step);
  /// What is under `pixel` stays there.
  void zoom_at(Vec2 pixel, float factor);
  /// Shows all of the box, filling `share` of the view.
  void frame(const Box3& box, float share = 0.85F);
};

}  // namespace tw::editor
