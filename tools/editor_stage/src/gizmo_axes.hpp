#pragma once

#include <tickwork/editor_stage/gizmo.hpp>

namespace tw::editor {

/// From the centre to an axis's tip, in units of the interface.
inline constexpr float gizmo_arm = 84;

/// 0, 1 and 2 are x, y and z, and 3 is x again.
[[nodiscard]] constexpr Vec3 unit_axis(int index) {
  return {index % 3 == 0 ? 1.0F : 0.0F, index % 3 == 1 ? 1.0F : 0.0F, index % 3 == 2 ? 1.0F : 0.0F};
}
/// Of an axis itself, or of the one that a plane lies across.
[[nodiscard]] constexpr int axis_index(GizmoHandle handle) { return static_cast<int>(handle) % 3; }
[[nodiscard]] constexpr bool is_axis(GizmoHandle handle) { return handle <= GizmoHandle::z; }

[[nodiscard]] inline Vec3 towards_eye(const ViewCamera3D& camera, Vec3 point) {
  return camera.orthographic_height > 0 ? -camera.forward() : normalize(camera.position - point);
}

}  // namespace tw::editor
