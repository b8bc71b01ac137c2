#include "ledger.hpp"

#include "pieces.hpp"
#include "production.hpp"

namespace skirmish {
namespace {

void count_in(Side& side, Kind kind, int count) {
  const Recipe& recipe = recipe_of(kind);
  side.supply_used += recipe.eats * count;
  side.housing += recipe.houses * count;
  if (!recipe.is_building()) side.unit_count += count;
  if (kind == Kind::keep) side.keep_count += count;
}

News news_of(tw::Entity piece) {
  return {.kind = piece.read(keys::kind), .where = piece.position(), .tick = tw::current_tick()};
}

}  // namespace

void Joined::apply(Match& match, int side) const { count_in(match.side(side), kind, 1); }

void Finished::apply(Match& match, int side) const {
  Side& builder = match.side(side);
  count_in(builder, building.read(keys::kind), 1);
  builder.completed = news_of(building);
  if (match.phase == Phase::playing) ++builder.score.built;
  for (auto& picked : builder.selection) {
    if (picked->entity == building) picked.edit([](Picked& site) { site.finished = true; });
  }
}

void Delivered::apply(Match& match, int side) const {
  match.side(side).gold += gold;
  if (match.phase == Phase::playing) match.side(side).score.gathered += gold;
}

void WorkedOut::apply(Match& match, int side) const {
  match.side(side).worked_out = News{.where = where, .tick = tw::current_tick()};
}

void Threatened::apply(Match& match, int side) const { match.side(side).alarm = news_of(piece); }

void Fallen::apply(Match& match, int side) const {
  Side& loser = match.side(side);
  if (is_finished(piece)) count_in(loser, piece.read(keys::kind), -1);
  loser.selection.erase_if([&](const Picked& picked) { return picked.entity == piece; });
  while (refund_last_job(loser, piece)) {
  }

  if (match.phase != Phase::playing) return;
  ++loser.score.lost;
  if (loser.keep_count > 0) return;
  int standing_count = 0;
  int standing = -1;
  for (int other = 0; match.has_side(other); ++other) {
    if (match.side(other).keep_count == 0) continue;
    ++standing_count;
    standing = other;
  }
  if (standing_count > 1) return;
  match.phase = Phase::over;
  match.winner = standing;
  match.stop_tick = tw::current_tick();
}

}  // namespace skirmish
