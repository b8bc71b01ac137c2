#pragma once

#include "keys.hpp"

namespace skirmish {

/// Drops whatever the unit was doing.
void give_order(tw::Entity unit, const Order& order);

/// These two may be called every tick, to follow something that moves.
void walk_to(tw::Entity unit, tw::Vec2 destination, Plot goal);
void approach(tw::Entity unit, tw::Entity target);
void halt(tw::Entity unit);
/// False once it has arrived, or has come as close as it can.
[[nodiscard]] bool is_walking(tw::Entity unit);

}  // namespace skirmish
