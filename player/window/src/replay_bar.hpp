#pragma once

#include <cstdint>
#include <optional>

#include <tickwork/canvas/canvas.hpp>

namespace tw::window {

struct ReplayStatus {
  std::int64_t first_tick = 0;
  std::int64_t tick = 0;
  std::int64_t last_tick = 0;
  std::int64_t checked_tick = 0;  ///< The furthest that has been played.
  int tick_rate = 60;
  double speed = 1;
  bool paused = false;
  bool rewinding = false;
  bool closing = false;
};

/// The timeline along the bottom of a replay's window.
class ReplayBar {
public:
  /// `pixels_per_unit` is the overlay's scale.
  void draw(Canvas& overlay, float pixels_per_unit, const ReplayStatus& status);

  // These take pixels of the window, and go by where the bar was last drawn.
  [[nodiscard]] bool contains(Vec2 pointer) const { return panel_.contains(pointer / scale_); }
  /// From 0 at the start to 1 at the end.
  [[nodiscard]] double fraction_at(Vec2 pointer) const;

private:
  Rect panel_;
  Rect track_{0, 0, 1, 1};
  float scale_ = 1;
};

}  // namespace tw::window
