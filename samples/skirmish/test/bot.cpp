#include "bot.hpp"

#include <algorithm>

#include "pieces.hpp"
#include "production.hpp"

namespace skirmish {
namespace {

void build_up(tw::TickInput& input, const Side& side, tw::Entity builder) {
  const Units houses = pieces_of(blue, Kind::house);
  const int house_count = static_cast<int>(houses.size());
  const int barracks_count = static_cast<int>(pieces_of(blue, Kind::barracks).size());
  if (builder.read(keys::order).target.has(keys::work_left)) return;
  if (side.supply_used + 4 > side.housing && house_count < 6) {
    const tw::IVec2 corner{9 + (3 * (house_count % 3)), 47 + (3 * (house_count / 3))};
    tw::add_command(input, blue,
                    Build{.workers = {builder}, .kind = Kind::house, .corner = corner});
  } else if (barracks_count < 3) {
    const tw::IVec2 corner{18, 35 + (5 * barracks_count)};
    tw::add_command(input, blue,
                    Build{.workers = {builder}, .kind = Kind::barracks, .corner = corner});
  }
}

}  // namespace

tw::TickInput bot_orders(const Side& side) {
  tw::TickInput input;
  const Units workers = pieces_of(blue, Kind::worker);
  const tw::Entity keep = pieces_of(blue, Kind::keep).at(0);
  for (const tw::Entity worker : workers) {
    if (worker.read(keys::order).stance != Stance::guard) continue;
    const tw::Entity mine =
        tw::find_closest({.center = worker.position(), .layers = layers::mines});
    tw::add_command(input, blue, Harvest{.workers = {worker}, .mine = mine});
  }
  if (workers.size() < 12 && side.jobs_at(keep) == 0)
    tw::add_command(input, blue, Train{.building = keep});
  if (!workers.empty()) build_up(input, side, workers.front());

  Units army = tw::query(tags::fighter).entities();
  std::erase_if(army, [](tw::Entity unit) { return !belongs_to(unit, blue); });
  for (const tw::Entity barracks : pieces_of(blue, Kind::barracks)) {
    const Kind kind = army.size() % 2 == 0 ? Kind::soldier : Kind::archer;
    if (side.jobs_at(barracks) == 0)
      tw::add_command(input, blue, Train{.building = barracks, .kind = kind});
  }
  if (army.size() < 26) return input;
  std::erase_if(army,
                [](tw::Entity unit) { return unit.read(keys::order).stance != Stance::guard; });
  const tw::Vec2 target = pieces_of(red, Kind::keep).at(0).position();
  tw::add_command(input, blue, Move{.units = army, .to = target, .fighting = true});
  return input;
}

}  // namespace skirmish
