#pragma once

#include <span>
#include <string>
#include <vector>

#include <tickwork/editor_stage/stage.hpp>
#include <tickwork/editor_stage/viewpoint.hpp>

// These give IDs of the document. A part of an instance counts as that instance.

namespace tw::editor {

/// Those with an icon at the pixel, from the front.
[[nodiscard]] std::vector<std::string> pick_icons(const Stage& stage, const Viewpoint& view,
                                                  Vec2 pixel);
/// Those drawn at the pixel, from the front. A sprite's clear pixels and the gaps in a model miss.
[[nodiscard]] std::vector<std::string> pick(const Stage& stage, const Viewpoint& view, Vec2 pixel);
/// Those that lie wholly inside a rectangle of pixels, in the order of the document.
[[nodiscard]] std::vector<std::string> pick_inside(const Stage& stage, const Viewpoint& view,
                                                   Rect area);

/// Where a thing that is dropped at the pixel lands: in 3D on the nearest model, or on the ground.
[[nodiscard]] Vec3 landing_point(const Stage& stage, const Viewpoint& view, Vec2 pixel);
/// What the game sees in 2D when it starts.
[[nodiscard]] ViewCamera game_camera(const Stage& stage);
/// Brings a 3D view that is too far off to work in up to where the scene's camera looks.
void approach_camera(const Stage& stage, Viewpoint& view);
/// In the world, with descendants. One that draws nothing counts as a point.
[[nodiscard]] Box3 bounds_of(const Stage& stage, Space space, std::span<const std::string> ids);

}  // namespace tw::editor
