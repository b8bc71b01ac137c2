#pragma once

#include <array>
#include <vector>

#include <tickwork/editor_stage/stage.hpp>
#include <tickwork/entity/function_ref.hpp>

// The room that entities take up. The stage's world must be current for reading.

namespace tw::editor {

/// Bits 0, 1 and 2 of the index choose the high side along x, y and z.
[[nodiscard]] std::array<Vec3, 8> corners_of(const Box3& box);

/// Of its own sprite, map or model, in its own space. Empty if it shows none.
[[nodiscard]] Box3 own_extent(Entity entity, Space space);
/// With its descendants, in the space of `frame`.
[[nodiscard]] Box3 whole_extent(Entity entity, Space space, const Transform3D& frame);
void for_each_drawn(Space space, FunctionRef<void(Entity)> visit);

/// From back to front, if they are on one layer and none is sorted by y.
[[nodiscard]] std::vector<Entity> sprites_in_order(const Stage& stage);

enum class MarkKind : std::uint8_t { point, light, camera, problem };

/// An icon that stands for an entity that has nothing to click on.
struct Mark {
  Entity entity;
  MarkKind kind = MarkKind::point;
  Vec3 position;
};

inline constexpr float mark_radius = 10;

/// In the order of the document.
[[nodiscard]] std::vector<Mark> marks_of(const Stage& stage, Space space);

}  // namespace tw::editor
