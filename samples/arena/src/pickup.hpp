#pragma once

#include <tickwork/tickwork.hpp>

namespace arena {

/// `kind` is an outcome of pools/loot, and a clip of art/items.
void drop(tw::Name kind, tw::Vec2 position);

/// Drops whatever the loot pool deals next.
void drop_loot(tw::Vec2 position);

}  // namespace arena
