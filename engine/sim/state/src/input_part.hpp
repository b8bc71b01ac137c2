#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <tickwork/input/tick_input.hpp>
#include <tickwork/state/describe.hpp>

namespace tw {

struct PlayerControls : PlayerInput {
  std::uint32_t released = 0;

  TW_FIELDS(present, held, pressed, released, axes, pointer_x, pointer_y, motion_x, motion_y)
};

/// The latest input is state, since the next tick's presses and releases are worked out from it.
struct InputPart {
  static constexpr std::string_view tw_name = "input";
  static constexpr int tw_order = -100;

  /// Up to the last player who has ever been present.
  Vector<PlayerControls> players;

  void advance(const TickInput& input);
  auto& tw_value() { return players; }
};

}  // namespace tw
