#pragma once

#include <algorithm>
#include <cmath>

namespace tw::net {

/// Deals out ticks as time passes: a little slower for a peer that is ahead, and faster for one
/// that is behind, so that nobody sees time jump.
class TickClock {
public:
  /// `lead_ticks` may be noisy.
  void begin_frame(double elapsed_ticks, double lead_ticks) {
    constexpr double memory_ticks = 16;
    constexpr double tolerated_ticks = 0.75;
    constexpr double speed_per_tick = 0.025;
    lead_ticks_ += (lead_ticks - lead_ticks_) * std::min(elapsed_ticks / memory_ticks, 1.0);
    const double excess =
        std::copysign(std::max(std::abs(lead_ticks_) - tolerated_ticks, 0.0), lead_ticks_);
    due_ += elapsed_ticks * std::clamp(1 - (excess * speed_per_tick), 0.5, 2.0);
  }
  /// Makes so many ticks due at once.
  void hurry(double ticks) {
    due_ = std::max(due_, ticks);
    lead_ticks_ = 0;
  }

  [[nodiscard]] bool due() const { return due_ >= 1; }
  void take_tick() { due_ -= 1; }
  /// Gives up all ticks that are due, but the next.
  void wait() { due_ = 1; }

  [[nodiscard]] float alpha() const { return static_cast<float>(std::min(due_, 1.0)); }
  [[nodiscard]] double lead_ticks() const { return lead_ticks_; }

private:
  // Half-way, so that frames which are as long as ticks get one each.
  double due_ = 0.5;
  double lead_ticks_ = 0;
};

}  // namespace tw::net
