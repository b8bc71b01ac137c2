#pragma once

#include "keys.hpp"

// A piece is a unit or a building of one side.

namespace skirmish {

/// A building that is not `finished` starts as a site.
tw::Entity spawn_piece(Kind kind, int side, tw::Vec2 position, bool finished = true);

[[nodiscard]] bool belongs_to(tw::Entity entity, int side);
[[nodiscard]] bool is_enemy_of(tw::Entity entity, int side);
[[nodiscard]] inline bool is_finished(tw::Entity piece) { return !piece.has(keys::work_left); }

/// The point on the entity's edge that is nearest to `from`.
[[nodiscard]] tw::Vec2 edge_of(tw::Entity entity, tw::Vec2 from);
/// From the centre of `entity` to the edge of `other`.
[[nodiscard]] float gap_between(tw::Entity entity, tw::Entity other);

/// True on one tick in every `period_ticks`, a different one for different entities, which spreads
/// the cost of a search.
[[nodiscard]] inline bool is_turn_of(tw::Entity entity, int period_ticks) {
  return (tw::current_tick() + (entity.index() * 7919LL / 16)) % period_ticks == 0;
}

}  // namespace skirmish
