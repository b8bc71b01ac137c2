#pragma once

#include <tickwork/tickwork.hpp>

namespace arena {

/// Sent to whoever is struck. It counts as handled only if it hurt.
struct Hit {
  int damage = 1;
  tw::Vec2 shove;
  TW_FIELDS(damage, shove)
};

/// Takes the hit's damage and knock-back, and flashes. True if no health is left.
bool suffer(tw::Entity body, const Hit& hit);

/// Hits all of one side that touch the circle, shoving them away from its centre.
void strike_area(const tw::Search& area, int damage, float shove);

/// Moves, and faces the way that it goes.
void walk(tw::Entity body, tw::Vec2 step);
void face(tw::Entity body, tw::Vec2 direction);

/// Of length 1, or zero if they are in the same place.
[[nodiscard]] tw::Vec2 direction_to(tw::Entity from, tw::Entity to);

/// Where the body's centre can be.
[[nodiscard]] tw::Rect room_for(tw::Entity body);

/// The empty handle if every hero is down.
[[nodiscard]] tw::Entity closest_hero(tw::Vec2 position, float reach = tw::infinity);

}  // namespace arena
