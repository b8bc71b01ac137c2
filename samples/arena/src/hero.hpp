#pragma once

#include <cstdint>

#include <tickwork/tickwork.hpp>

namespace arena {

/// A hero's weapon, powers and timers. It is a value so that pick-ups and the HUD can reach it.
struct Gear {
  static constexpr int power_ticks = 600;
  static constexpr int dash_recovery_ticks = 50;
  static constexpr int revival_ticks = 80;

  tw::Vec2 aim{1, 0};
  // Each of these counts down to 0.
  int reload_ticks = 0;
  int dash_ticks = 0;
  int grace_ticks = 0;  ///< Nothing can hurt the hero meanwhile.
  int spread_ticks = 0;
  int rapid_ticks = 0;
  int shield_ticks = 0;
  /// Counts up while a friend stands by a hero who is down.
  int helped_ticks = 0;
  TW_FIELDS(aim, reload_ticks, dash_ticks, grace_ticks, spread_ticks, rapid_ticks, shield_ticks,
            helped_ticks)
};

namespace keys {
inline const tw::Key<Gear> gear{"gear"};
}

/// Gives back health, and raises a hero who is down.
struct Heal {
  int amount = 1;
  TW_FIELDS(amount)
};

/// Whether the player pressed any button that joins, starts or restarts.
[[nodiscard]] bool pressed_to_go_on(int seat);

/// Gives a seat to whoever asks for one, and a hero to each seat that has none.
void seat_players();

}  // namespace arena
