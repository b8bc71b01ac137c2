#include "stage.hpp"
#include "theme.hpp"

namespace arena {

/// The player adds a tint and scan lines of its own.
void draw_rewind(const Stage& stage) {
  tw::Canvas& screen = stage.screen;
  const tw::Vec2 size = stage.frame.view_size();
  const tw::Rect gauge{(size.x / 2) - 70, 104, 140, 4};
  draw_frame(screen, "art/items", "rewind", {gauge.x + 10 - (3 * stage.pulse(0.4F)), 89});
  screen.text("REWINDING", {gauge.x + 26, 82}, lettering(colors::time, tw::Align::left, 2));
  draw_gauge(screen, gauge, stage.frame.time.rewind_fraction_left, colors::time);
  screen.text({tw::to_int(stage.frame.time.rewind_seconds_left), " SECONDS OF PAST LEFT"},
              {size.x / 2, 114}, lettering(colors::paper));
}

}  // namespace arena
