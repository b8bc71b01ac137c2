#pragma once

#include "hud.hpp"
#include "scenery.hpp"

namespace skirmish {

/// The point of the world that a point on the minimap stands for.
[[nodiscard]] tw::Vec2 from_minimap(tw::Rect minimap, tw::Vec2 screen_point);

void draw_minimap(const tw::ViewFrame& frame, const Hud& hud, const Scenery& scenery,
                  tw::Canvas& screen, tw::Rect minimap);

}  // namespace skirmish
