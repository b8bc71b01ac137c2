#pragma once

#include "match.hpp"

namespace arena {

/// Who is ready for the next battle, on the title and after a result. It begins when all who are
/// there are ready, or ten seconds after the first was. Nothing here knows of a network.
struct Lobby {
  static constexpr int patience_ticks = 600;

  std::array<bool, seat_count> ready{};
  int waited_ticks = 0;  ///< 0 until someone is ready.
  TW_FIELDS(ready, waited_ticks)

  void make_ready(int seat) { ready.at(static_cast<std::size_t>(seat)) = true; }
  [[nodiscard]] bool is_ready(int seat) const { return ready.at(static_cast<std::size_t>(seat)); }
  /// Call it once a tick. True when the battle should begin: those who are ready are then seated,
  /// and those who have left are not.
  [[nodiscard]] bool count_down();
};

[[nodiscard]] inline Lobby& lobby() { return tw::shared<Lobby>(); }

}  // namespace arena
