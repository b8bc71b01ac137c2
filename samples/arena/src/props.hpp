#pragma once

#include <tickwork/tickwork.hpp>

// Crates and powder kegs, which are bodies of the engine's physics.

namespace arena {

namespace tags {
inline const tw::Tag prop{"prop"};
}

/// Replaces some of those that have been destroyed.
void restock_props();

/// Throws the props within `radius` away from `center`, the nearer the harder, and damages them.
void blast_props(tw::Vec2 center, float radius, int damage);

/// True if a prop lies on a shot's way through one tick, and so takes the shot.
[[nodiscard]] bool prop_stops_shot(tw::Vec2 from, tw::Vec2 to);

}  // namespace arena
