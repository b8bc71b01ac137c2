#pragma once

#include "keys.hpp"
#include "orders.hpp"

// The computer player is two processes: the steward spends, and the general fights. They read the
// world, and change it only through the commands that a person has, with no extra gold.

namespace skirmish {

struct Ambition {
  int think_ticks = 0;
  int workers = 0;
  int supply = 0;  ///< It trains no troops past this.
  int barracks = 0;
  int towers = 0;
  int peace_seconds = 0;  ///< Before the first attack.
  int rest_seconds = 0;   ///< Between attacks.
  int first_wave = 0;
  int wave_growth = 0;
};

[[nodiscard]] constexpr Ambition ambition_in(Mode mode) {
  // clang-format off
  //                             think workers supply barracks towers peace rest wave growth
  if (mode == Mode::easy) return {  75,     5,    16,       1,     0,  240,  70,   3,   1};
  if (mode == Mode::hard) return {  15,    16,   100,       4,     2,  120,  15,  10,   6};
  return                         {  40,     9,    45,       2,     1,  170,  40,   6,   3};
  // clang-format on
}

/// It stands in for a player who is not there, so one who joins takes over and one who drops is
/// taken over from.
[[nodiscard]] inline bool computer_plays(int side) { return !tw::controls(side).present(); }

/// One side's pieces of a kind, finished or not, oldest first.
[[nodiscard]] inline Units pieces_of(int side, Kind kind) {
  Units found;
  tw::query(keys::kind, keys::side).read([&](tw::Entity piece, Kind its_kind, int its_side) {
    if (its_kind == kind && its_side == side) found.push_back(piece);
  });
  return found;
}

}  // namespace skirmish
