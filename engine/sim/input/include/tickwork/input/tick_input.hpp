#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tw {

inline constexpr int max_players = 8;
inline constexpr int max_buttons = 32;
inline constexpr int max_axes = 8;

/// One player's devices during one tick. Buttons and axes are numbered in the project's order.
struct PlayerInput {
  bool present = false;
  std::uint32_t held = 0;  ///< A bit for each button that is down as the tick starts.
  /// A bit for each button that went down since the last tick. Only a tap too short to show in
  /// `held` needs it: a button that is newly held counts as pressed anyway.
  std::uint32_t pressed = 0;
  std::array<std::int16_t, max_axes> axes{};  ///< See `quantise_axis`.
  std::int16_t pointer_x = 0;                 ///< In pixels of the project's logical view.
  std::int16_t pointer_y = 0;
  std::int16_t motion_x = 0;  ///< All mouse motion since the last tick, in device pixels.
  std::int16_t motion_y = 0;

  bool operator==(const PlayerInput&) const = default;
};

/// A serialised model command, and who gave it.
struct CommandInput {
  std::uint8_t player = 0;
  std::vector<std::byte> bytes;

  bool operator==(const CommandInput&) const = default;
};

/// All that reaches a world from outside in one tick.
struct TickInput {
  std::array<PlayerInput, max_players> players{};
  std::vector<CommandInput> commands;

  bool operator==(const TickInput&) const = default;
};

/// Maps -1 to 1 onto -32767 to 32767. It clamps, and takes NaN as 0.
[[nodiscard]] std::int16_t quantise_axis(float value);

[[nodiscard]] float axis_value(std::int16_t quantised);

}  // namespace tw
