#include "production.hpp"

#include "buildings.hpp"
#include "chores.hpp"
#include "pieces.hpp"
#include "terrain.hpp"
#include "walking.hpp"

namespace skirmish {
namespace {

constexpr int mine_clearance_tiles = 2;

tw::Outcome check_trainer(const Match& match, int player, tw::Entity building) {
  return check_units(match, player, {building}, keys::rally_point);
}

void send_out(tw::Entity building, Kind kind) {
  const tw::Vec2 rally_point = building.read(keys::rally_point);
  const tw::Vec2 door = building.read(keys::plot).area().grown(6).clamp(rally_point);
  const tw::Entity unit =
      spawn_piece(kind, building.read(keys::side), terrain().grid().nearest_open(door));

  const tw::Entity mine =
      tw::find_closest({.center = rally_point, .radius = 1, .layers = layers::mines});
  if (mine && unit.has(tags::worker)) {
    send_to_mine(unit, mine);
  } else {
    give_order(unit,
               {.stance = Stance::advance, .point = rally_point, .goal = {tile_at(rally_point)}});
  }
}

}  // namespace

struct Trained : tw::Command<Trained, Match> {
  Job job;
  TW_FIELDS(job)

  void apply(Match& match, int side) const {
    Side& owner = match.side(side);
    owner.jobs.erase(
        owner.jobs.index_if([&](const Job& it) { return it.building == job.building; }));
    owner.supply_used -= recipe_of(job.kind).eats;
    ++owner.score.trained;
  }
  void committed(const Match& /*match*/) const { send_out(job.building, job.kind); }
};

struct TrainUnits : tw::Behaviour<TrainUnits> {
  TW_FIELDS()

  static void init(tw::Entity building) {
    const tw::Vec2 here = building.position();
    const tw::Entity mine = building.has(tags::depot) ? mine_near(here) : tw::Entity{};
    building.set(keys::rally_point, mine ? mine.position() : here + tw::Vec2{0, 3 * tile_pixels});
  }

  static void update(tw::Entity building) {
    if (match().phase != Phase::playing) return;
    const int side = building.read(keys::side);
    for (const Job& job : match().side(side).jobs) {
      if (job.building != building) continue;
      if (job.done_tick <= tw::current_tick()) tw::execute(Trained{.job = job}, side);
      return;
    }
  }
};

struct Trainer : tw::Installer<Trainer> {
  TW_FIELDS()

  static void install(tw::Entity building) {
    building.add(keys::rally_point);
    building.add_behaviour<TrainUnits>();
  }
};
TW_REGISTER(Trainer)

tw::Outcome Train::apply(Match& match, int player) const {
  if (const tw::Outcome checked = check_trainer(match, player, building); !checked) return checked;
  if (!is_known(kind) || recipe_of(kind).maker != building.read(keys::kind)) {
    return tw::refuse("unable");
  }
  if (!is_finished(building)) return tw::refuse("unfinished");

  const Recipe& recipe = recipe_of(kind);
  Side& side = match.side(player);
  std::int64_t start_tick = tw::current_tick();
  for (const Job& job : side.jobs) {
    if (job.building == building) start_tick = job.done_tick;
  }
  side.jobs.push_back({building, kind, start_tick + recipe.ticks()});
  side.gold -= recipe.gold;
  side.supply_used += recipe.eats;

  if (side.jobs_at(building) > max_jobs_per_building) return tw::refuse("queue_full");
  if (side.gold < 0) return tw::refuse("too_poor");
  if (side.supply_used > side.supply_limit()) return tw::refuse("no_supply");
  return {};
}

tw::Outcome Cancel::apply(Match& match, int player) const {
  if (const tw::Outcome checked = check_trainer(match, player, building); !checked) return checked;
  return refund_last_job(match.side(player), building) ? tw::Outcome{} : tw::refuse("no_job");
}

tw::Outcome Rally::apply(Match& match, int player) const {
  if (!terrain().grid().area().contains(to)) return tw::refuse("off_the_map");
  return check_trainer(match, player, building);
}

void Rally::committed(const Match& /*match*/) const { building.set(keys::rally_point, to); }

tw::Outcome Build::apply(Match& match, int player) const {
  if (const tw::Outcome checked = check_units(match, player, workers, tags::worker); !checked) {
    return checked;
  }
  if (!is_known(kind) || !recipe_of(kind).is_building()) return tw::refuse("unable");
  Side& side = match.side(player);
  side.gold -= recipe_of(kind).gold;
  if (side.gold < 0) return tw::refuse("too_poor");
  return check_plot({corner, recipe_of(kind).tiles}, player);
}

void Build::committed(const Match& /*match*/, int player) const {
  const Plot plot{corner, recipe_of(kind).tiles};
  const tw::Entity site = spawn_piece(kind, player, plot.area().center(), false);
  for (const tw::Entity worker : workers) {
    if (worker) send_to_site(worker, site);
  }
}

tw::Outcome check_plot(Plot plot, int side) {
  const Grid& grid = terrain().grid();
  if (!grid.contains(plot.corner)) return tw::refuse("off_the_map");
  if (!grid.is_open(plot)) return tw::refuse("blocked");

  const tw::Rect surroundings = plot.grown(mine_clearance_tiles).area();
  bool crowds_a_mine = false;
  tw::query(keys::gold_left, keys::plot).read([&](int /*gold*/, const Plot& mine) {
    crowds_a_mine = crowds_a_mine || mine.area().overlaps(surroundings);
  });
  if (crowds_a_mine) return tw::refuse("near_mine");
  const tw::Search for_enemies{
      .center = surroundings.center(),
      .radius = surroundings.width / 2,
      .layers = layers::units_against(side) | layers::buildings_against(side)};
  return tw::find_closest(for_enemies) ? tw::refuse("near_enemy") : tw::Outcome{};
}

bool refund_last_job(Side& side, tw::Entity building) {
  for (std::size_t index = side.jobs.size(); index-- > 0;) {
    if (side.jobs[index]->building != building) continue;
    const Recipe& recipe = recipe_of(side.jobs[index]->kind);
    side.gold += recipe.gold;
    side.supply_used -= recipe.eats;
    side.jobs.erase(index);
    return true;
  }
  return false;
}

}  // namespace skirmish
