#include "buildings.hpp"

#include "health.hpp"
#include "ledger.hpp"
#include "looks.hpp"
#include "pieces.hpp"
#include "terrain.hpp"

namespace skirmish {
namespace {

/// A site starts with a tenth of its health, and gains the rest as it rises.
int health_with_work_left(tw::Entity site, int ticks_left) {
  const int most = site.read(keys::max_health);
  return most - (most * 9 / 10 * ticks_left / recipe_of(site.read(keys::kind)).ticks());
}

void show_progress(tw::Entity building) {
  const int* left = building.try_read(keys::work_left);
  if (const tw::Entity flag = building.try_slot("flag")) flag.sprite().visible = left == nullptr;
  if (left == nullptr) return show(building, "idle");
  const bool half_way = *left * 2 < recipe_of(building.read(keys::kind)).ticks();
  show(building, half_way ? tw::Name("rising") : "founded");
}

}  // namespace

/// Blocks its tiles for as long as it stands.
struct Occupy : tw::Behaviour<Occupy> {
  TW_FIELDS()

  static void init(tw::Entity entity) {
    Plot& plot = entity.get(keys::plot);
    plot = Plot::around(entity.position(), plot.tiles);
    entity.teleport(plot.area().center());
    tw::shared<Terrain>().set_open(plot, false);
    tw::query(keys::order).read([&](tw::Entity unit, const Order& /*order*/) {
      if (!plot.area().contains(unit.position())) return;
      unit.set_position(terrain().grid().nearest_open(unit.position()));
    });

    if (is_finished(entity)) return;
    entity.set(keys::health, health_with_work_left(entity, entity.read(keys::work_left)));
    show_progress(entity);
  }

  static void dispose(tw::Entity entity) {
    tw::shared<Terrain>().set_open(entity.read(keys::plot), true);
  }
};

struct Structure : tw::Installer<Structure> {
  int tiles = 3;  ///< A building's recipe overrules this.
  TW_FIELDS(tiles)

  void install(tw::Entity entity) const {
    const Kind* kind = entity.try_read(keys::kind);
    const Plot& plot =
        entity.add(keys::plot, {.tiles = kind != nullptr ? recipe_of(*kind).tiles : tiles});
    entity.get(tw::builtin::footprint).radius = plot.area().width / 2;
    entity.add_behaviour<Occupy>();
  }
};
TW_REGISTER(Structure)

bool needs_work(tw::Entity building) {
  return building && (!is_finished(building) || is_wounded(building));
}

void work_on(tw::Entity building, int ticks) {
  int* left = building.try_get(keys::work_left);
  if (left == nullptr) return heal(building, ticks / 3);

  const int before = health_with_work_left(building, *left);
  *left = tw::max(*left - ticks, 0);
  heal(building, health_with_work_left(building, *left) - before);
  if (*left == 0) {
    building.remove(keys::work_left);
    tw::execute(Finished{.building = building}, building.read(keys::side));
  }
  show_progress(building);
}

tw::Entity mine_near(tw::Vec2 point) {
  tw::Entity nearest;
  float reach = 16 * tile_pixels;
  // There are few mines, and a query also finds one that was born in this very pass.
  tw::query(keys::gold_left).read([&](tw::Entity mine, int /*gold*/) {
    const float distance = tw::distance(point, mine.position());
    if (distance >= reach) return;
    nearest = mine;
    reach = distance;
  });
  return nearest;
}

int take_gold(tw::Entity mine, int wanted) {
  int& left = mine.get(keys::gold_left);
  const int taken = tw::min(left, wanted);
  left -= taken;
  if (left == 0) mine.kill();
  return taken;
}

}  // namespace skirmish
