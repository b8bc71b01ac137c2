#include "time_driver.hpp"

namespace tw::window {
namespace {

/// A rewind that is held this long goes twice as fast.
constexpr double hurry_after_seconds = 2;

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
  }

  [[nodiscard]] bool finished() const override {
    return play_.max_ticks && step_count_ >= *play_.max_ticks;
  }

private:
  Result<> step() {
    Session& session = play_.session;
    std::vector<CommandInput> commands = std::exchange(stage_.commands, {});
    if (play_.input != nullptr) return session.advance(*play_.input);
    if (rewind_held_) {
      input_.discard_pending();
      return session.seek(session.tick() - 1);
    }
    TickInput input = input_.take_tick();
    input.commands = std::move(commands);
    return session.advance(input);
  }

  const Play& play_;
  Stage& stage_;
  InputMapper& input_;
  Pacer pacer_;
  std::int64_t step_count_ = 0;
  bool rewind_held_ = false;
  double rewound_seconds_ = 0;
};

}  // namespace

std::unique_ptr<TimeDriver> make_live_driver(const Play& play, Stage& stage, InputMapper& input,
                                             Clock clock) {
  return std::make_unique<LiveDriver>(play, stage, input, std::move(clock));
}

}  // namespace tw::window
