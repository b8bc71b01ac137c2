#pragma once

#include "match.hpp"

// Orders to units. The mouse, the computer player, scripts and replays all give these same ones.
// `apply` checks the order, and `committed` passes it on to the entities. Units that have died
// since the order was given are skipped.

namespace skirmish {

using Units = tw::Vector<tw::Entity>;

struct Select : tw::PlayerCommand<Select, Match> {
  Units pieces;
  TW_FIELDS(pieces)

  tw::Outcome apply(Match& match, int player) const;
};

struct Move : tw::PlayerCommand<Move, Match> {
  Units units;
  tw::Vec2 to;
  bool fighting = false;  ///< Whether they take on what they meet.
  TW_FIELDS(units, to, fighting)

  tw::Outcome apply(Match& match, int player) const;
  void committed(const Match& match) const;
};

struct Attack : tw::PlayerCommand<Attack, Match> {
  Units units;
  tw::Entity target;
  TW_FIELDS(units, target)

  tw::Outcome apply(Match& match, int player) const;
  void committed(const Match& match) const;
};

struct Stop : tw::PlayerCommand<Stop, Match> {
  Units units;
  TW_FIELDS(units)

  tw::Outcome apply(Match& match, int player) const;
  void committed(const Match& match) const;
};

struct Harvest : tw::PlayerCommand<Harvest, Match> {
  Units workers;
  tw::Entity mine;
  TW_FIELDS(workers, mine)

  tw::Outcome apply(Match& match, int player) const;
  void committed(const Match& match) const;
};

/// Mends a building, or helps to finish it.
struct Repair : tw::PlayerCommand<Repair, Match> {
  Units workers;
  tw::Entity building;
  TW_FIELDS(workers, building)

  tw::Outcome apply(Match& match, int player) const;
  void committed(const Match& match) const;
};

/// Refuses unless the player may give orders, some of the units are alive, and all of those are the
/// player's own and have `skill`.
[[nodiscard]] tw::Outcome check_units(const Match& match, int player, const Units& units,
                                      const tw::AnyKey& skill);

}  // namespace skirmish
