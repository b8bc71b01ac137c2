#include <algorithm>
#include <optional>

#include "buildings.hpp"
#include "computer.hpp"
#include "pieces.hpp"
#include "production.hpp"
#include "terrain.hpp"

namespace skirmish {
namespace {

/// The closest plot that leaves a way round it, and does not stand between a keep and its mine.
std::optional<Plot> find_plot(Kind kind, int side, tw::Vec2 around) {
  constexpr int reach = 12;
  const Plot middle = Plot::around(around, recipe_of(kind).tiles);
  const tw::Entity mine = mine_near(around);
  const float mine_clearance = kind == Kind::keep ? 0 : 8 * tile_pixels;
  std::optional<Plot> best;
  int best_distance = reach * reach;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Plot plot{middle.corner + tw::IVec2{x, y}, middle.tiles};
      if ((x * x) + (y * y) >= best_distance || !terrain().grid().is_open(plot.grown(1))) continue;
      if (mine && tw::distance(mine.position(), plot.area().center()) < mine_clearance) continue;
      if (!check_plot(plot, side)) continue;
      best = plot;
      best_distance = (x * x) + (y * y);
    }
  }
  return best;
}

tw::Entity closest_mine(tw::Vec2 point) {
  return tw::find_closest({.center = point, .layers = layers::mines});
}

/// The closest of the workers that are not building, or the empty handle.
tw::Entity spare_worker(int side, tw::Vec2 point) {
  return tw::find_closest({.center = point, .layers = layers::units_of(side)}, [](tw::Entity unit) {
    return unit.has(tags::worker) && !unit.read(keys::order).target.has(keys::work_left);
  });
}

}  // namespace

struct Steward : tw::Process<Steward> {
  int side = 1;
  tw::DistributionPool recruits{"pools/army"};
  TW_FIELDS(side, recruits)

  void init() { go_later<Manage>(); }

  struct Manage : State {
    static tw::Task code(Steward& self) {
      TW_RESUMABLE {
        while (match().phase != Phase::over) {
          self.think();
          TW_WAIT("think", tw::ticks(ambition_in(match().mode).think_ticks));
        }
      }
    }
  };

  void think() {
    const Ambition ambition = ambition_in(match().mode);
    const Units keeps = pieces_of(side, Kind::keep);
    const Units workers = pieces_of(side, Kind::worker);
    if (keeps.empty() || !computer_plays(side)) return;
    employ(workers);
    if (std::ssize(workers) < ambition.workers && purse().jobs_at(keeps.back()) == 0) {
      tw::execute(Train{.building = keeps.back(), .kind = Kind::worker}, side);
    }
    // It saves up for a building before it trains any more troops.
    const bool saving = !workers.empty() && !develop(ambition, keeps, std::ssize(workers));
    if (!saving && purse().supply_used < ambition.supply) train_troops();
  }

  [[nodiscard]] const Side& purse() const { return match().side(side); }

  void employ(const Units& workers) const {
    for (const tw::Entity worker : workers) {
      if (worker.read(keys::order).stance != Stance::guard) continue;
      tw::execute(Harvest{.workers = {worker}, .mine = closest_mine(worker.position())}, side);
    }
    tw::query(keys::work_left).read([&](tw::Entity site, int /*work_left*/) {
      const auto works_there = [&](tw::Entity unit) {
        return unit.read(keys::order).target == site;
      };
      if (!belongs_to(site, side) || std::ranges::any_of(workers, works_there)) return;
      tw::execute(Repair{.workers = {spare_worker(side, site.position())}, .building = site}, side);
    });
  }

  /// False if it wants a building that it cannot afford yet.
  [[nodiscard]] bool develop(const Ambition& ambition, const Units& keeps,
                             std::ptrdiff_t worker_count) const {
    const tw::Vec2 home = keeps.front().position();
    const tw::Vec2 forwards = tw::normalize(terrain().grid().area().center() - home) * tile_pixels;
    const auto barracks = std::ssize(pieces_of(side, Kind::barracks));
    const Units houses = pieces_of(side, Kind::house);

    const bool cramped = purse().supply_used + 2 + barracks > purse().housing;
    if (cramped && purse().housing < ambition.supply && std::ranges::all_of(houses, is_finished)) {
      return build(Kind::house, home);
    }
    if (barracks == 0 && worker_count >= tw::min(ambition.workers, 7)) {
      return build(Kind::barracks, home + (forwards * 5));
    }
    const tw::Entity mine = mine_near(keeps.back().position());
    const tw::Entity next_mine = closest_mine(home);
    if (!mine && next_mine) return build(Kind::keep, next_mine.position());
    if (purse().gold < recipe_of(Kind::barracks).gold + 30) return true;
    if (barracks < ambition.barracks) return build(Kind::barracks, home + (forwards * 5));
    if (std::ssize(pieces_of(side, Kind::tower)) < ambition.towers) {
      return build(Kind::tower, home + (forwards * 9));
    }
    return true;
  }

  [[nodiscard]] bool build(Kind kind, tw::Vec2 around) const {
    if (purse().gold < recipe_of(kind).gold) return false;
    if (const std::optional<Plot> plot = find_plot(kind, side, around)) {
      const tw::Entity worker = spare_worker(side, plot->area().center());
      tw::execute(Build{.workers = {worker}, .kind = kind, .corner = plot->corner}, side);
    }
    return true;
  }

  void train_troops() {
    for (const tw::Entity barracks : pieces_of(side, Kind::barracks)) {
      if (purse().jobs_at(barracks) > 0) continue;
      const Kind kind = std::ranges::find(roster, recruits.peek(), &Recipe::prefab)->kind;
      if (tw::execute(Train{.building = barracks, .kind = kind}, side)) recruits.draw();
    }
  }
};
TW_REGISTER(Steward)

}  // namespace skirmish
