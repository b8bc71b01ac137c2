#include <algorithm>

#include <tickwork/net/match.hpp>

#include "match_overlay.hpp"
#include "overlay.hpp"
#include "time_driver.hpp"

namespace tw::window {
namespace {

class MatchDriver final : public TimeDriver, MatchPlayer {
public:
  MatchDriver(const MatchPlay& play, Stage& stage, InputMapper& input)
      : play_(play), stage_(stage), input_(input), overlay_(play.options.net_stats) {
    stage_.take_seat(status().seat.value_or(0));
  }

  bool handle(const DeviceEvent& event) override {
    const std::string control = pushed_control(event);
    if (control.empty() || input_.bindings().uses(event.control)) return false;
    if (control == "key:f3") {
      if (!event.repeat) overlay_.toggle_statistics();
    } else if (control == "key:f6" || control == "key:f7") {
      const int step = control == "key:f6" ? -1 : 1;
      play_.match.set_input_delay(status().input_delay_ticks + step);
      overlay_.show_statistics();
    } else {
      return false;
    }
    return true;
  }

  Result<> run(double seconds) override {
    play_.match.update(*this);
    stage_.take_seat(status().seat.value_or(0));
    if (!status().seat || status().phase != MatchPhase::playing) {
      input_.discard_pending();
      stage_.commands.clear();
    }
    overlay_.follow(status(), play_.match.session()->tick(), seconds);
    return {};
  }

  void describe(ViewTime& time) const override {
    time.alpha = status().alpha;
    time.networked = true;
    time.confirmed_tick = status().confirmed_tick;
  }

  void draw(Canvas& overlay) override { overlay_.draw(overlay); }
  [[nodiscard]] bool finished() const override { return status().phase == MatchPhase::ended; }

private:
  [[nodiscard]] const MatchStatus& status() const { return play_.match.status(); }

  SeatInput take_input(const World& world, int seat) override {
    std::vector<CommandInput> commands = std::exchange(stage_.commands, {});
    if (play_.input != nullptr) return play_.input->take_input(world, seat);
    SeatInput input{.controls = input_.take_tick().players.front()};
    for (CommandInput& command : commands) input.commands.push_back(std::move(command.bytes));
    return input;
  }

  void before_tick() override { stage_.before_step(); }
  void after_tick() override { stage_.after_step(); }
  void before_correction() override { stage_.before_correction(); }
  void after_correction() override { stage_.after_correction(); }
  void after_jump() override { stage_.after_jump(); }

  const MatchPlay& play_;
  Stage& stage_;
  InputMapper& input_;
  MatchOverlay overlay_;
};

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): every driver is made alike.
std::unique_ptr<TimeDriver> make_match_driver(const Play& play, Stage& stage, InputMapper& input,
                                              Clock /*clock*/) {
  return std::make_unique<MatchDriver>(*play.network, stage, input);
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace tw::window
