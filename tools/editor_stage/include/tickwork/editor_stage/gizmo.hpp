#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tickwork/editor_stage/stage.hpp>
#include <tickwork/editor_stage/viewpoint.hpp>

namespace tw::editor {

enum class GizmoTool : std::uint8_t { move, rotate, scale };

/// An axis, the plane across one, or the centre, which moves across the view or scales evenly.
enum class GizmoHandle : std::uint8_t { x, y, z, across_x, across_y, across_z, center };

/// A handle as it is seen: a line from the centre, a ring's near side, four corners, or one point.
struct HandleShape {
  GizmoHandle handle = GizmoHandle::center;
  std::vector<Vec2> pixels;
};

struct Gizmo {
  GizmoTool tool = GizmoTool::move;
  Vec3 origin;
  Quat axes;

  /// Its size on the screen is the same at any distance. Handles that are seen end on are left out.
  [[nodiscard]] std::vector<HandleShape> shapes(const Viewpoint& view) const;
  [[nodiscard]] std::optional<GizmoHandle> handle_at(const Viewpoint& view, Vec2 pixel) const;
};

/// 0 leaves a step free.
struct SnapSteps {
  float distance = 0;
  float angle = 0;
  float factor = 0;
};

[[nodiscard]] float snapped(float value, float step);

/// What a drag has done so far, in the world and about the gizmo's origin.
struct GizmoChange {
  Gizmo gizmo;
  Vec3 offset;
  Vec3 axis{0, 0, 1};
  float angle = 0;
  Vec3 factor{1, 1, 1};

  /// The entity's new transform, relative to its parent.
  [[nodiscard]] Transform3D applied_to(const Stance& stance, Space space) const;
  /// "x 12  y -4", "45°"
  [[nodiscard]] std::string text(Space space) const;
};

class GizmoDrag {
public:
  GizmoDrag(const Gizmo& gizmo, GizmoHandle handle, const Viewpoint& view, Vec2 pixel);

  /// Where the pointer means nothing, as beyond a plane's horizon, the change stays as it was.
  const GizmoChange& move_to(const Viewpoint& view, Vec2 pixel, const SnapSteps& steps);
  [[nodiscard]] GizmoHandle handle() const { return handle_; }
  [[nodiscard]] const GizmoChange& change() const { return change_; }

private:
  [[nodiscard]] std::optional<Vec3> grip(const Viewpoint& view, Vec2 pixel) const;
  void slide(const Viewpoint& view, Vec2 pixel, float step);
  void turn(const Viewpoint& view, Vec2 pixel, float step);
  void stretch(const Viewpoint& view, Vec2 pixel, float step);

  GizmoChange change_;
  GizmoHandle handle_;
  Vec2 first_pixel_;
  Vec2 last_pixel_;
  std::optional<Vec3> first_grip_;
  float swept_ = 0;
};

/// The members "position", "rotation" and "scale" that differ, as a scene file has them, and with
/// no more digits than a person would type.
[[nodiscard]] Json changed_members(const Transform3D& before, const Transform3D& after,
                                   Space space);
[[nodiscard]] Json vector_json(Vec3 vector, Space space);

}  // namespace tw::editor
