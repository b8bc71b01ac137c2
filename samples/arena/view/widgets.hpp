#pragma once

#include <tickwork/canvas/canvas.hpp>

namespace arena {

/// A sheet's frame, by its name.
void draw_frame(tw::Canvas& canvas, tw::Name sheet, tw::Name frame, tw::Vec2 position,
                tw::SpriteStyle style = {});
void draw_clip(tw::Canvas& canvas, tw::Name sheet, tw::Name clip, float age_ticks,
               tw::Vec2 position, tw::SpriteStyle style = {});

void draw_shadow(tw::Canvas& world, tw::Vec2 position, float radius);
void draw_gauge(tw::Canvas& canvas, tw::Rect area, float fraction, tw::Color color, int layer = 0);
void draw_panel(tw::Canvas& canvas, tw::Rect area);

}  // namespace arena
