#pragma once

#include <string>
#include <string_view>

#include <tickwork/actions/control.hpp>
#include <tickwork/canvas/canvas.hpp>

// What the player program's own bars and menus share.

namespace tw::window {

inline constexpr Color panel_color = Color::rgba(0x0c0e16e6);
inline constexpr Color track_color = Color::rgb(0x343a52);
inline constexpr Color accent_color = Color::rgb(0x5cc8ff);
inline constexpr Color faint_color = Color::rgb(0x9098b4);

/// The control's name if the event pushes it, as a repeating key does too. Otherwise empty.
[[nodiscard]] inline std::string pushed_control(const DeviceEvent& event) {
  return event.is_push() ? to_string(event.control) : std::string();
}

/// A line or two at the top of the window, which goes away by itself.
class Notice {
public:
  void show(std::string text, bool is_error = false);
  void draw(Canvas& overlay, float frame_seconds);

  [[nodiscard]] std::string_view text() const { return text_; }

private:
  std::string text_;
  bool is_error_ = false;
  float seconds_left_ = 0;
};

}  // namespace tw::window
