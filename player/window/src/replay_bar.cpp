#include "replay_bar.hpp"

#include <algorithm>

#include "overlay.hpp"

namespace tw::window {
namespace {

std::string minutes_and_seconds(std::int64_t ticks, int tick_rate) {
  const std::int64_t seconds = ticks / tick_rate;
  return concat({seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60});
}

std::string_view symbol_of(const ReplayStatus& status) {
  if (status.rewinding) return "◀";
  return status.paused ? "⏸" : "▶";
}

}  // namespace

void ReplayBar::draw(Canvas& overlay, float pixels_per_unit, const ReplayStatus& status) {
  constexpr float height = 26;
  constexpr float margin = 8;
  const Rect all = overlay.visible_area();
  scale_ = pixels_per_unit;
  panel_ = {0, all.height - height, all.width, height};
  track_ = {margin, panel_.y + 5, std::max(all.width - (2 * margin), 1.0F), 3};
  const auto up_to = [&](std::int64_t tick) {
    const auto length = std::max<std::int64_t>(status.last_tick - status.first_tick, 1);
    const float share = static_cast<float>(tick - status.first_tick) / static_cast<float>(length);
    return Rect{track_.x, track_.y, track_.width * share, track_.height};
  };
  overlay.rect(panel_, {.color = panel_color});
  overlay.rect(track_, {.color = track_color});
  overlay.rect(up_to(status.checked_tick), {.color = faint_color.with_alpha(0.5F)});
  overlay.rect(up_to(status.tick), {.color = accent_color});
  overlay.circle({up_to(status.tick).max().x, track_.center().y}, 3.5F);

  const float text_y = panel_.y + 13;
  overlay.text(symbol_of(status), {margin, text_y}, {.color = accent_color});
  const Rect left = overlay.text({minutes_and_seconds(status.tick, status.tick_rate), " / ",
                                  minutes_and_seconds(status.last_tick, status.tick_rate),
                                  "  tick ", status.tick, "  ×", status.speed},
                                 {margin + 10, text_y});
  const std::string_view hint = status.closing ? "The end. Press Space to keep the window open."
                                               : "Space pause   , . step   ←→ seek   ↑↓ speed";
  if (left.max().x + overlay.measure(hint).x + (2 * margin) < all.width) {
    overlay.text(hint, {all.width - margin, text_y},
                 {.color = status.closing ? accent_color : faint_color, .align = Align::right});
  }
}

double ReplayBar::fraction_at(Vec2 pointer) const {
  return std::clamp(((pointer.x / scale_) - track_.x) / track_.width, 0.0F, 1.0F);
}

}  // namespace tw::window
