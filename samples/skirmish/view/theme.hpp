#pragma once

#include <tickwork/game_view/game_view.hpp>

#include "roster.hpp"

namespace skirmish {

namespace ink {

inline constexpr tw::Color dark = tw::Color::rgb(0x15121e);
inline constexpr tw::Color text = tw::Color::rgb(0xf4ead0);
inline constexpr tw::Color dim = tw::Color::rgb(0xa59db5);
inline constexpr tw::Color gold = tw::Color::rgb(0xfbcb3c);
inline constexpr tw::Color good = tw::Color::rgb(0x9dff70);
inline constexpr tw::Color bad = tw::Color::rgb(0xff6a55);

}  // namespace ink

/// Of the world. Prefabs use 6 for the fallen, 10 for what stands, and up to 12.
namespace layer {

inline constexpr int ground = 0;  ///< And the next three.
inline constexpr int markings = 8;
inline constexpr int standing = 10;
inline constexpr int overhead = 20;

}  // namespace layer

/// In the logical view, which is 640 by 360.
namespace layout {

inline constexpr tw::Rect view{0, 0, 640, 360};
inline constexpr float tallest_panel = 68;

}  // namespace layout

void draw_icon(tw::Canvas& screen, tw::Name icon, tw::Vec2 center, tw::Color tint = {});
void draw_bar(tw::Canvas& canvas, tw::Rect area, float fraction, tw::Color color, int layer = 0);

/// A piece's body and livery: `frame` is "portrait" or the name of any other frame.
void draw_piece(tw::Canvas& canvas, Kind kind, int side, tw::Name frame, tw::Vec2 position,
                tw::SpriteStyle style = {});

}  // namespace skirmish
