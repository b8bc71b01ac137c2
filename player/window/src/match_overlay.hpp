#pragma once

#include <tickwork/net/match.hpp>

#include "overlay.hpp"

namespace tw::window {

/// What the player draws over a network match: why it has stopped, who came and went, and on
/// request its statistics.
class MatchOverlay {
public:
  explicit MatchOverlay(bool shows_statistics) : shows_statistics_(shows_statistics) {}

  void toggle_statistics() { shows_statistics_ = !shows_statistics_; }
  void show_statistics() { shows_statistics_ = true; }
  /// Once a frame. `tick` is the one that is shown.
  void follow(const MatchStatus& status, std::int64_t tick, double seconds);
  void draw(Canvas& overlay);

private:
  /// Over the last whole second.
  struct Rates {
    double sent_kb = 0;
    double received_kb = 0;
    double rollbacks = 0;
    double rollback_ticks = 0;  ///< In each.
    double waiting_percent = 0;
  };

  [[nodiscard]] std::string trouble() const;
  void draw_statistics(Canvas& overlay) const;

  bool shows_statistics_;
  MatchStatus status_;
  std::int64_t tick_ = 0;
  float frame_seconds_ = 0;
  MatchStatus second_ago_;
  double counted_seconds_ = 0;
  Rates rates_;
  Notice news_;
};

}  // namespace tw::window
