#include <algorithm>

#include "time_driver.hpp"

namespace tw::window {
namespace {

/// A rewind that is held this long goes twice as fast.
constexpr double hurry_after_seconds = 2;

/// Whether anyone is touching a control.
bool is_active(const TickInput& input) {
  return !input.commands.empty() || std::ranges::any_of(input.players, [](const PlayerInput& each) {
    return each != PlayerInput{.present = each.present,
                               .pointer_x = each.pointer_x,
                               .pointer_y = each.pointer_y};
  });
}

class LiveDriver final : public TimeDriver {
public:
  LiveDriver(const Play& play, Stage& stage, InputMapper& input, Clock clock)
      : play_(play),
        stage_(stage),
        input_(input),
        pacer_(play.content.settings.tick_rate, std::move(clock)) {}

  Result<> run(double seconds) override {
    rewind_held_ = play_.input == nullptr && input_.rewind_held();
    rewound_seconds_ = rewind_held_ ? rewound_seconds_ + seconds : 0;
    pacer_.begin_frame(seconds, rewound_seconds_ > hurry_after_seconds ? 2 : 1);
    while (!finished() && pacer_.take_tick()) {
      stage_.before_step();
      if (Result<> stepped = step(); !stepped) return stepped;
      stage_.after_step();
      ++step_count_;
    }
    return {};
  }

  void describe(ViewTime& time) const override {
    time.alpha = pacer_.alpha();
    time.rewinding = rewind_held_ || stage_.going_back();
    time.paused = resting();
  }

  [[nodiscard]] bool finished() const override {
    return play_.max_ticks && step_count_ >= *play_.max_ticks;
  }

private:
  /// Not at once, because a game may take a few ticks to act on a press.
  [[nodiscard]] bool resting() const {
    return idle_steps_ > std::max(play_.content.settings.tick_rate / 4, 1);
  }

  Result<> step() {
    Session& session = play_.session;
    std::vector<CommandInput> commands = std::exchange(stage_.commands, {});
    if (play_.input != nullptr) return session.advance(*play_.input);
    if (rewind_held_) {
      input_.discard_pending();
      idle_steps_ = 0;
      return session.seek(std::max(session.tick() - 1, oldest_rewind_tick(session)));
    }
    TickInput input = input_.take_tick();
    input.commands = std::move(commands);
    const bool waits = stage_.idle() && !play_.max_ticks && !is_active(input);
    idle_steps_ = waits ? idle_steps_ + 1 : 0;
    return resting() ? Result<>() : session.advance(input);
  }

  const Play& play_;
  Stage& stage_;
  InputMapper& input_;
  Pacer pacer_;
  std::int64_t step_count_ = 0;
  std::int64_t idle_steps_ = 0;
  bool rewind_held_ = false;
  double rewound_seconds_ = 0;
};

}  // namespace

std::unique_ptr<TimeDriver> make_live_driver(const Play& play, Stage& stage, InputMapper& input,
                                             Clock clock) {
  return std::make_unique<LiveDriver>(play, stage, input, std::move(clock));
}

}  // namespace tw::window
