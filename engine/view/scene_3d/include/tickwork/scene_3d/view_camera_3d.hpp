#pragma once

#include <optional>

#include <tickwork/math/quat.hpp>

namespace tw {

struct ViewRay {
  Vec3 origin;
  Vec3 direction;  ///< Of length 1.
};

/// What one frame sees of a 3D world. "Screen" means logical pixels of the project's view, from its
/// top left corner. The lens is described as in `Camera3D`.
struct ViewCamera3D {
  Vec3 position{0, 2, 8};
  Quat rotation;
  float field_of_view = 0.9F;
  float orthographic_height = 0;
  float near_distance = 0.1F;
  float far_distance = 1000;
  Vec2 view_size{16, 9};

  [[nodiscard]] Vec3 forward() const { return rotation * Vec3{0, 0, -1}; }
  void look_at(Vec3 point) { rotation = Quat::looking(point - position); }

  /// Nothing for a point that is nearer than `near_distance`, or behind.
  [[nodiscard]] std::optional<Vec2> to_screen(Vec3 world_point) const;
  /// Through a point of the screen: for picking.
  [[nodiscard]] ViewRay ray(Vec2 screen_point) const;
  /// Half the width and height that it sees, 1 m away.
  [[nodiscard]] Vec2 half_extent() const;
};

}  // namespace tw
