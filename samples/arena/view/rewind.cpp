#include "stage.hpp"
#include "theme.hpp"

namespace arena {

void draw_rewind(const Stage& stage) {
  tw::Canvas& screen = stage.screen;
  const tw::Vec2 size = stage.frame.view_size();
  screen.rect({0, 0, size.x, size.y}, {.color = tw::Color::rgba(0x1c479c48)});
  for (int line = 0; line < tw::to_int(size.y); line += 3) {
    screen.rect({0, static_cast<float>(line), size.x, 1}, {.color = colors::ink.with_alpha(0.22F)});
  }
  for (int band = 0; band < 3; ++band) {
    const auto ticks = static_cast<float>(stage.frame.time.ticks);
    const float top = tw::wrap((ticks * 3) + (static_cast<float>(band) * 137), size.y + 30) - 30;
    screen.gradient({0, top, size.x, 26}, colors::time.with_alpha(0),
                    {.color = colors::time.with_alpha(0.16F), .additive = true});
  }

  const tw::Rect gauge{(size.x / 2) - 70, 104, 140, 4};
  draw_frame(screen, "art/items", "rewind", {gauge.x + 10 - (3 * stage.pulse(0.4F)), 89});
  screen.text("REWINDING", {gauge.x + 26, 82}, lettering(colors::time, tw::Align::left, 2));
  draw_gauge(screen, gauge, stage.frame.time.rewind_fraction_left, colors::time);
  screen.text({tw::to_int(stage.frame.time.rewind_seconds_left), " SECONDS OF PAST LEFT"},
              {size.x / 2, 114}, lettering(colors::paper));
}

}  // namespace arena
