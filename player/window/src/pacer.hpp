#pragma once

#include <algorithm>
#include <functional>

namespace tw::window {

/// Gives seconds from any fixed moment.
using Clock = std::function<double()>;

/// Deals out fixed ticks as real time passes. When the machine cannot keep up, the game slows down
/// rather than falling ever further behind.
class Pacer {
public:
  /// The longest that one frame spends on ticks.
  static constexpr double budget_seconds = 0.05;
  /// A longer gap between frames was a stall, which is not caught up on.
  static constexpr double longest_frame_seconds = 0.25;

  Pacer(int tick_rate, Clock clock) : tick_rate_(tick_rate), clock_(std::move(clock)) {}

  void begin_frame(double seconds, double speed) {
    due_ += std::min(seconds, longest_frame_seconds) * speed * tick_rate_;
    deadline_ = clock_() + budget_seconds;
  }
  /// Whether to run another tick in this frame.
  [[nodiscard]] bool take_tick() {
    if (due_ < 1) return false;
    if (out_of_time()) {
      settle();
      return false;
    }
    due_ -= 1;
    return true;
  }
  [[nodiscard]] bool out_of_time() const { return clock_() > deadline_; }
  /// Shows the world's own tick, with the next one due at once.
  void settle() { due_ = 1; }

  [[nodiscard]] float alpha() const { return static_cast<float>(std::min(due_, 1.0)); }

private:
  int tick_rate_;
  Clock clock_;
  double due_ = 1;
  double deadline_ = 0;
};

}  // namespace tw::window
