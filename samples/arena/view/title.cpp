#include "room.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {

void draw_logo(const Stage& stage, tw::Rect area) {
  tw::Canvas& screen = stage.screen;
  const tw::Vec2 middle{area.center().x, area.y + 76};
  screen.gradient(area, colors::ink.with_alpha(0), {.color = colors::ink.with_alpha(0.9F)});
  draw_clip(screen, "art/logo", "small_wheel", stage.now, middle + tw::Vec2{-80, -18});
  draw_clip(screen, "art/logo", "small_wheel", stage.now, middle + tw::Vec2{80, 16});
  draw_clip(screen, "art/logo", "big_wheel", stage.now, middle + tw::Vec2{0, -2});
  screen.glow(middle, 150, {.color = colors::fire.with_alpha(0.2F), .additive = true});
  draw_frame(screen, "art/logo", "word",
             middle + tw::Vec2{0, tw::round(2 * tw::sin(stage.now * 0.04F))});
}

void draw_empty_seats(const Stage& stage) {
  for (int seat = 0; seat < seat_count; ++seat) {
    if (stage.match.seat(seat).taken) continue;
    const tw::Vec2 at = start_position(seat);
    draw_shadow(stage.world, at, 9);
    draw_clip(stage.world, hero_sheet(seat), "idle", stage.now, at,
              {.layer = layers::floor, .tint = tw::Color::rgba(0x8585adb0)});
    stage.screen.text({"P", seat + 1}, at + tw::Vec2{0, 6},
                      lettering(colors::seats.at(static_cast<std::size_t>(seat))));
  }
}

}  // namespace arena
