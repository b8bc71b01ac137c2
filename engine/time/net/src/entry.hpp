#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tickwork/core/bytes.hpp>
#include <tickwork/net/match.hpp>

// An entry is one seat's input for one tick, as its change from the tick before.

namespace tw::net {

void put_entry(std::string& out, const PlayerInput& before, const SeatInput& input);
[[nodiscard]] SeatInput take_entry(ByteCursor& in, const PlayerInput& before);

/// Limits one player's commands, which every peer has to keep for the whole match. It counts in
/// ticks, so that a guest and its host always agree.
class CommandAllowance {
public:
  static constexpr std::size_t most_bytes = std::size_t{32} << 10U;
  static constexpr std::size_t bytes_per_tick = 512;

  [[nodiscard]] static std::size_t cost_of(const std::vector<std::byte>& command) {
    return command.size() + 8;
  }

  void begin_tick();
  /// False, and nothing is spent, if too little is left.
  [[nodiscard]] bool spend(const std::vector<std::byte>& command);

private:
  std::size_t left_bytes_ = most_bytes;
};

}  // namespace tw::net
