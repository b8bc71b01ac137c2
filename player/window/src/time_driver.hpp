#pragma once

#include <memory>

#include <tickwork/player/player.hpp>

#include "pacer.hpp"
#include "stage.hpp"

namespace tw::window {

/// Decides which ticks each frame runs: those of live play, or those of a replay.
class TimeDriver {
public:
  virtual ~TimeDriver() = default;

  /// True if the event was for the driver, and not for the game.
  [[nodiscard]] virtual bool handle(const DeviceEvent& /*event*/) { return false; }
  [[nodiscard]] virtual Result<> run(double seconds) = 0;
  /// Fills in what the driver knows.
  virtual void describe(ViewTime& time) const = 0;
  virtual void draw(Canvas& /*overlay*/) {}
  [[nodiscard]] virtual bool finished() const = 0;
};

// Each argument must outlive the driver.
[[nodiscard]] std::unique_ptr<TimeDriver> make_live_driver(const Play& play, Stage& stage,
                                                           InputMapper& input, Clock clock);
[[nodiscard]] std::unique_ptr<TimeDriver> make_match_driver(const Play& play, Stage& stage,
                                                            InputMapper& input, Clock clock);
[[nodiscard]] std::unique_ptr<TimeDriver> make_replay_driver(const Play& play, Stage& stage,
                                                             InputMapper& input, Clock clock);
/// Only a development player has it.
[[nodiscard]] std::unique_ptr<TimeDriver> make_inspected_driver(const Play& play, Stage& stage,
                                                                InputMapper& input, Clock clock);

}  // namespace tw::window
