#pragma once

#include <tickwork/tickwork.hpp>

#include "body.hpp"
#include "keys.hpp"

namespace arena {

/// Scores the kill, drops loot and ends the enemy.
void scrap(tw::Entity enemy);

/// What most enemies do with a hit, in any state.
bool take_hit(tw::Entity enemy, const Hit& hit);

/// One step towards the closest hero.
void chase(tw::Entity enemy);

/// Marks the floor from now on, for the warning's `ticks`.
void warn(tw::Entity enemy, Warning warning);

/// An enemy steps out of it shortly.
void open_portal(tw::Name enemy_prefab, tw::Vec2 position);

}  // namespace arena
