#include "orders.hpp"

#include <algorithm>

#include "buildings.hpp"
#include "chores.hpp"
#include "pieces.hpp"
#include "terrain.hpp"
#include "walking.hpp"

namespace skirmish {
namespace {

/// A group keeps its shape when it is sent somewhere, drawn together if it was scattered.
struct Formation {
  explicit Formation(const Units& units) {
    float count = 0;
    for (const tw::Entity unit : units) {
      if (unit) middle += (unit.position() - middle) / ++count;
    }
    float radius = 1;
    for (const tw::Entity unit : units) {
      if (unit) radius = tw::max(radius, tw::distance(middle, unit.position()));
    }
    scale = tw::min(1.0F, 9 * tw::sqrt(count - 1) / radius);
  }

  [[nodiscard]] tw::Vec2 place_of(tw::Entity unit, tw::Vec2 around) const {
    tw::Vec2 offset = (unit.position() - middle) * scale;
    for (int tries = 0; tries < 4; ++tries, offset /= 2) {
      if (terrain().grid().is_clear(around, around + offset)) return around + offset;
    }
    return around;
  }

  tw::Vec2 middle;
  float scale = 1;
};

}  // namespace

tw::Outcome check_units(const Match& match, int player, const Units& units,
                        const tw::AnyKey& skill) {
  if (!match.takes_orders_from(player)) return tw::refuse("not_playing");
  bool any = false;
  for (const tw::Entity unit : units) {
    if (!unit) continue;
    if (!belongs_to(unit, player)) return tw::refuse("not_yours");
    if (!unit.has(skill)) return tw::refuse("unable");
    any = true;
  }
  return any ? tw::Outcome{} : tw::refuse("nobody");
}

tw::Outcome Select::apply(Match& match, int player) const {
  if (!match.takes_orders_from(player)) return tw::refuse("not_playing");
  Units distinct = pieces;
  tw::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  tw::TrackedList<Picked>& selection = match.side(player).selection;
  selection.clear();
  for (const tw::Entity piece : distinct) {
    if (!piece) continue;
    // A refusal puts back all that was written, so there is no need to check first.
    if (!belongs_to(piece, player)) return tw::refuse("not_yours");
    selection.push_back({piece, piece.read(keys::kind), is_finished(piece)});
  }
  return {};
}

tw::Outcome Move::apply(Match& match, int player) const {
  if (!terrain().grid().area().contains(to)) return tw::refuse("off_the_map");
  return check_units(match, player, units, keys::order);
}

void Move::committed(const Match& /*match*/) const {
  const Formation formation(units);
  for (const tw::Entity unit : units) {
    if (!unit) continue;
    give_order(unit, {.stance = fighting ? Stance::advance : Stance::march,
                      .point = formation.place_of(unit, to),
                      .goal = {tile_at(to)}});
  }
}

tw::Outcome Attack::apply(Match& match, int player) const {
  const tw::Outcome checked = check_units(match, player, units, keys::order);
  return !checked || is_enemy_of(target, player) ? checked : tw::refuse("not_an_enemy");
}

void Attack::committed(const Match& /*match*/) const {
  for (const tw::Entity unit : units) {
    if (unit) give_order(unit, {.stance = Stance::attack, .target = target});
  }
}

tw::Outcome Stop::apply(Match& match, int player) const {
  return check_units(match, player, units, keys::order);
}

void Stop::committed(const Match& /*match*/) const {
  for (const tw::Entity unit : units) {
    if (unit) give_order(unit, {});
  }
}

tw::Outcome Harvest::apply(Match& match, int player) const {
  if (!mine.has(keys::gold_left)) return tw::refuse("not_a_mine");
  return check_units(match, player, workers, tags::worker);
}

void Harvest::committed(const Match& /*match*/) const {
  for (const tw::Entity worker : workers) {
    if (worker) send_to_mine(worker, mine);
  }
}

tw::Outcome Repair::apply(Match& match, int player) const {
  if (!building.has(keys::plot) || !belongs_to(building, player)) return tw::refuse("not_yours");
  if (!needs_work(building)) return tw::refuse("undamaged");
  return check_units(match, player, workers, tags::worker);
}

void Repair::committed(const Match& /*match*/) const {
  for (const tw::Entity worker : workers) {
    if (worker) send_to_site(worker, building);
  }
}

}  // namespace skirmish
