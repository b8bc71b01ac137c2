#include "overlay.hpp"

#include <algorithm>

namespace tw::window {

void Notice::show(std::string text, bool is_error) {
  text_ = std::move(text);
  is_error_ = is_error;
  seconds_left_ = is_error ? 6 : 2;
}

void Notice::draw(Canvas& overlay, float frame_seconds) {
  if (seconds_left_ <= 0) return;
  const Color fade{1, 1, 1, std::min(seconds_left_ * 4, 1.0F)};
  seconds_left_ -= frame_seconds;
  constexpr int layer = 10;
  const float width = overlay.visible_area().width;
  const Rect area = overlay.text(text_, {tw::floor(width / 2), 12},
                                 {.color = (is_error_ ? Color::rgb(0xff9a8c) : Color{}) * fade,
                                  .align = Align::center,
                                  .layer = layer + 1,
                                  .wrap_width = width - 32});
  overlay.rect(area.grown(5), {.color = panel_color * fade, .layer = layer});
}

}  // namespace tw::window
