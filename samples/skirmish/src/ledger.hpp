#pragma once

#include "match.hpp"

// How the entities tell the model what has happened. No player can send these. Each is executed
// with the side that it concerns as its player.

namespace skirmish {

struct Joined : tw::Command<Joined, Match> {
  Kind kind = Kind::worker;
  TW_FIELDS(kind)

  void apply(Match& match, int side) const;
};

struct Finished : tw::Command<Finished, Match> {
  tw::Entity building;
  TW_FIELDS(building)

  void apply(Match& match, int side) const;
};

struct Delivered : tw::Command<Delivered, Match> {
  int gold = 0;
  TW_FIELDS(gold)

  void apply(Match& match, int side) const;
};

struct WorkedOut : tw::Command<WorkedOut, Match> {
  tw::Vec2 where;
  TW_FIELDS(where)

  void apply(Match& match, int side) const;
};

/// The piece is still alive while this runs, as for `Fallen`.
struct Threatened : tw::Command<Threatened, Match> {
  tw::Entity piece;
  TW_FIELDS(piece)

  void apply(Match& match, int side) const;
};

/// A side that loses its last keep loses the match.
struct Fallen : tw::Command<Fallen, Match> {
  tw::Entity piece;
  TW_FIELDS(piece)

  void apply(Match& match, int side) const;
};

}  // namespace skirmish
