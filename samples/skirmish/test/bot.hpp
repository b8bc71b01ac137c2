#pragma once

#include "table.hpp"

namespace skirmish {

/// One moment's orders from a blue player with a plain plan: twelve workers, three barracks, and
/// one attack with everything.
[[nodiscard]] tw::TickInput bot_orders(const Side& side);

}  // namespace skirmish
