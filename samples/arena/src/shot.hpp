#pragma once

#include <tickwork/tickwork.hpp>

namespace arena {

namespace keys {
inline const tw::Key<tw::Vec2> velocity{"velocity"};
}

/// `heading` has length 1. The prefab gives the speed.
tw::Entity shoot(tw::Name prefab, tw::Vec2 from, tw::Vec2 heading);

/// `count` shots from the shooter's rim, `gap` radians apart, with `heading` in the middle.
void shoot_fan(tw::Entity shooter, tw::Name prefab, tw::Vec2 heading, int count, float gap);

/// `count` shots evenly all round, turned by `angle`.
void shoot_ring(tw::Entity shooter, tw::Name prefab, int count, float angle);

void dispel_enemy_shots();

}  // namespace arena
