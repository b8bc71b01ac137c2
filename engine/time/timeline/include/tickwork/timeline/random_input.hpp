#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/state/random.hpp>
#include <tickwork/timeline/input_source.hpp>

namespace tw {

/// Input like that of a restless player, the same on every machine for one seed. It holds and taps
/// buttons as often as their `random_weight` says, leans on axes, sweeps the pointer, and gives the
/// game's `TW_RANDOM_PLAY` a turn. It never rewinds.
///
/// A button with a weight under 0.1 is taken for a toggle, such as pause, and is always tapped
/// twice.
class RandomInput final : public InputSource {
public:
  /// `content` must outlive it.
  RandomInput(const Content& content, std::uint64_t seed, int players);

  const InputStep& next(const World& world) override;
  [[nodiscard]] std::optional<std::int64_t> length() const override { return std::nullopt; }

private:
  struct Hands {
    PlayerInput input;
    /// Ticks until each control next changes its mind.
    std::array<int, max_buttons> button_wait_ticks{};
    std::array<int, max_axes> axis_wait_ticks{};
    int pointer_wait_ticks = 0;
    std::array<std::int16_t, max_axes> axis_goals{};
    IVec2 pointer_goal;
    /// The toggle that is between its two taps, as a bit, while no other button goes down.
    std::uint32_t open_toggle = 0;
  };

  void move_button(Hands& hands, const Action& action);
  void move_toggle(Hands& hands, const Action& action);
  void move_axis(Hands& hands, const Action& action);
  void move_pointer(Hands& hands);
  [[nodiscard]] int rest_ticks(const Action& action);

  const Content& content_;
  Random random_;
  std::vector<Hands> players_;
  InputStep step_;
};

}  // namespace tw
