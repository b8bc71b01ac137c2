#pragma once

#include "keys.hpp"

namespace skirmish {

/// Armour takes its share off each blow, but something always gets through.
[[nodiscard]] constexpr int damage_through(int armour, int damage) {
  return tw::max(damage - armour, 1);
}

/// The piece may be dead afterwards.
void hurt(tw::Entity piece, const Blow& blow);
void heal(tw::Entity piece, int amount);
[[nodiscard]] bool is_wounded(tw::Entity piece);

}  // namespace skirmish
