#pragma once

#include "keys.hpp"

// A chore is a process that owns the worker until it is done, or the worker gets another order.

namespace skirmish {

/// Back and forth to the closest depot, and then on to the next mine, for as long as there is one.
void send_to_mine(tw::Entity worker, tw::Entity mine);
/// Until the building is whole, and then back to a mine if one is near.
void send_to_site(tw::Entity worker, tw::Entity building);

}  // namespace skirmish
