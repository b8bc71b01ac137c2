#include <utility>

#include "script_program.hpp"

namespace tw {
namespace {

class ScriptPlayer final : public InputSource {
public:
  explicit ScriptPlayer(ScriptProgram program)
      : program_(std::move(program)), laps_(program_.instructions.size()) {
    for (int player = 0; player < program_.players; ++player) {
      controls_.players[static_cast<std::size_t>(player)].present = true;
    }
  }

  const InputStep& next(const World& /*world*/) override {
    while (steps_left_ == 0 && next_ < program_.instructions.size()) {
      run(program_.instructions[next_++]);
    }
    step_.rewind = rewinding_ && steps_left_ > 0;
    if (steps_left_ > 0) --steps_left_;
    if (step_.rewind) return step_;

    step_.input = controls_;
    controls_.commands.clear();
    for (std::size_t index = 0; index < max_players; ++index) {
      PlayerInput& player = controls_.players[index];
      step_.input.players[index].held |= std::exchange(player.pressed, 0);
      player.motion_x = 0;
      player.motion_y = 0;
    }
    return step_;
  }

  [[nodiscard]] std::optional<std::int64_t> length() const override { return program_.length; }

private:
  using Kind = ScriptInstruction::Kind;

  void run(const ScriptInstruction& instruction) {
    PlayerInput& player = controls_.players[instruction.player];
    const auto buttons = static_cast<std::uint32_t>(instruction.first);
    const auto first = static_cast<std::int16_t>(instruction.first);
    const auto second = static_cast<std::int16_t>(instruction.second);
    switch (instruction.kind) {
      case Kind::hold:
        player.held |= buttons;
        break;
      case Kind::release:
        player.held &= ~buttons;
        break;
      case Kind::tap:
        player.pressed |= buttons;
        break;
      case Kind::axis:
        player.axes[static_cast<std::size_t>(instruction.first)] = second;
        break;
      case Kind::pointer:
        player.pointer_x = first;
        player.pointer_y = second;
        break;
      case Kind::motion:
        player.motion_x = first;
        player.motion_y = second;
        break;
      case Kind::join:
        player.present = true;
        break;
      case Kind::leave:
        player = {};
        break;
      case Kind::command:
        controls_.commands.push_back({.player = instruction.player, .bytes = instruction.command});
        break;
      case Kind::wait:
      case Kind::rewind:
        steps_left_ = instruction.first;
        rewinding_ = instruction.kind == Kind::rewind;
        break;
      case Kind::end_repeat:
        end_lap(instruction);
        break;
    }
  }

  void end_lap(const ScriptInstruction& instruction) {
    std::int64_t& laps = laps_[next_ - 1];
    laps = (laps + 1) % instruction.first;
    if (laps != 0) next_ = static_cast<std::size_t>(instruction.second);
  }

  ScriptProgram program_;
  std::vector<std::int64_t> laps_;
  std::size_t next_ = 0;
  std::int64_t steps_left_ = 0;
  bool rewinding_ = false;
  TickInput controls_;
  InputStep step_;
};

}  // namespace

std::unique_ptr<InputSource> play_script(ScriptProgram program) {
  return std::make_unique<ScriptPlayer>(std::move(program));
}

}  // namespace tw
