#pragma once

#include "keys.hpp"

namespace skirmish {

struct Arms {
  int damage = 0;
  float range = 0;  ///< In pixels, from its bearer's centre to the target's edge.
  tw::Cooldown reload;
  tw::Name missile;  ///< A prefab; or empty, for a weapon that is swung.
  float height = 0;  ///< From which the missile flies.
  int stun_ticks = 0;
  TW_FIELDS(damage, range, reload, missile, height, stun_ticks)
};

/// Deals a blow with the attacker's arms, or looses a missile. The target may be dead afterwards.
void strike(tw::Entity attacker, tw::Entity target);

}  // namespace skirmish

namespace keys {

inline const tw::Key<skirmish::Arms> arms{"arms"};

}  // namespace keys
