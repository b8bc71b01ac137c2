#pragma once

#include <cstddef>
#include <string>

#include <tickwork/core/bytes.hpp>
#include <tickwork/input/tick_input.hpp>

namespace tw {

inline constexpr std::size_t max_commands_per_tick = 65536;

/// Writes `input` as its change from `previous`: one byte if there is none.
void put_input(std::string& out, const TickInput& previous, const TickInput& input);

/// Turns the previous input into the next.
void take_input(ByteCursor& in, TickInput& input);

}  // namespace tw
