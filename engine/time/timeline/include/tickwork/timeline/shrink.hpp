#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <tickwork/input/tick_input.hpp>

namespace tw {

struct ShrinkOptions {
  /// Plays inputs from the start. Gives how many ticks ran, the failing one included, if the game
  /// failed in the way that is being looked into.
  std::function<std::optional<std::int64_t>(std::span<const TickInput> inputs)> fails_after;
  /// The most ticks to play in all.
  std::int64_t budget_ticks = 1'000'000;
  /// Asked before each try.
  std::function<bool()> keep_going = [] { return true; };
};

/// Makes inputs that end in a failure shorter and plainer, keeping the failure. It drops stretches
/// of ticks, stills others, and takes out whole controls, commands and players.
[[nodiscard]] std::vector<TickInput> shrink_inputs(std::vector<TickInput> failing,
                                                   const ShrinkOptions& options);

}  // namespace tw
