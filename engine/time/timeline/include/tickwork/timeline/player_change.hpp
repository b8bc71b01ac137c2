#pragma once

#include <cstdint>
#include <string>

#include <tickwork/core/bytes.hpp>
#include <tickwork/input/tick_input.hpp>

namespace tw {

/// A change begins with a varint that is below this.
inline constexpr std::uint32_t player_change_limit = 1U << 15U;

/// In the form that replays use: one byte if there is no change. It can be read, to find its end,
/// without knowing `from`.
void put_player_change(std::string& out, const PlayerInput& from, const PlayerInput& to);
void take_player_change(ByteCursor& in, PlayerInput& player);

}  // namespace tw
