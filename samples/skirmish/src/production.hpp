#pragma once

#include "grid.hpp"
#include "orders.hpp"

// The orders that spend gold.

namespace skirmish {

struct Train : tw::PlayerCommand<Train, Match> {
  tw::Entity building;
  Kind kind = Kind::worker;
  TW_FIELDS(building, kind)

  tw::Outcome apply(Match& match, int player) const;
};

/// Takes back a building's newest job.
struct Cancel : tw::PlayerCommand<Cancel, Match> {
  tw::Entity building;
  TW_FIELDS(building)

  tw::Outcome apply(Match& match, int player) const;
};

/// Where a building's new units go. Workers sent to a mine harvest it.
struct Rally : tw::PlayerCommand<Rally, Match> {
  tw::Entity building;
  tw::Vec2 to;
  TW_FIELDS(building, to)

  tw::Outcome apply(Match& match, int player) const;
  void committed(const Match& match) const;
};

struct Build : tw::PlayerCommand<Build, Match> {
  Units workers;
  Kind kind = Kind::house;
  tw::IVec2 corner;  ///< The top left tile.
  TW_FIELDS(workers, kind, corner)

  tw::Outcome apply(Match& match, int player) const;
  void committed(const Match& match, int player) const;
};

/// Whether a side may build there. It only reads, so a view can ask before the click.
[[nodiscard]] tw::Outcome check_plot(Plot plot, int side);

/// False if the building has no job.
bool refund_last_job(Side& side, tw::Entity building);

}  // namespace skirmish
