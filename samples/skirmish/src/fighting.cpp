#include "looks.hpp"
#include "pieces.hpp"
#include "walking.hpp"
#include "weapons.hpp"

namespace skirmish {

// A prefab names one of these as whom its unit would rather fight.

bool is_unarmoured(tw::Entity enemy) { return !enemy.has(keys::armour); }
TW_FUNCTION(is_unarmoured)

bool shoots(tw::Entity enemy) { return !enemy.read(keys::arms).missile.empty(); }
TW_FUNCTION(shoots)

struct Temper {
  float sight = 0;  ///< In pixels. With 0, it fights only when told to.
  tw::Function<bool(tw::Entity)> prey;
  tw::Timer wind_up;
  TW_FIELDS(sight, prey, wind_up)
};

namespace {

const tw::Key<Temper> temper_key{"temper"};

constexpr int search_period_ticks = 12;
constexpr int wind_up_ticks = 6;
/// How far past its range a unit's blow still lands, and it goes for its prey.
constexpr float lunge_pixels = 20;

tw::Entity choose_target(tw::Entity unit, const Temper& temper) {
  const int side = unit.read(keys::side);
  tw::Search search{
      .center = unit.position(), .radius = temper.sight, .layers = layers::units_against(side)};
  const tw::Entity closest = tw::find_closest(search);
  if (!closest) {
    search.layers = layers::buildings_against(side);
    return tw::find_closest(search);
  }
  if (!temper.prey) return closest;
  search.radius = unit.read(keys::arms).range + lunge_pixels;
  const tw::Entity prey = tw::find_closest(search, temper.prey);
  return prey ? prey : closest;
}

/// Chooses a target unless it was given one, and goes back to its order when there is none.
void update_target(tw::Entity unit, const Temper& temper, Order& order) {
  const bool was_fighting = order.target != tw::Entity{};
  const bool lost_target = was_fighting && !order.target;
  if (lost_target && order.stance == Stance::attack) order.stance = Stance::guard;
  if (order.stance == Stance::attack) return;

  const bool in_a_duel = order.target.has(keys::order) && !is_walking(unit);
  if (lost_target || (!in_a_duel && is_turn_of(unit, search_period_ticks))) {
    // It follows whom it is fighting a little further than it can see.
    const bool in_pursuit = order.target && gap_between(unit, order.target) < 1.4F * temper.sight;
    const tw::Entity chosen = temper.sight > 0 ? choose_target(unit, temper) : tw::Entity{};
    if (chosen || !in_pursuit) order.target = chosen;
  }

  if (order.target) return;
  if (was_fighting) {
    give_order(unit, order);
  } else if (!is_walking(unit)) {
    order.stance = Stance::guard;
  }
}

void engage(tw::Entity unit, Temper& temper, tw::Entity target) {
  Arms& arms = unit.get(keys::arms);
  const float gap = gap_between(unit, target);
  if (temper.wind_up.running()) return;
  if (temper.wind_up.take_done() && gap <= arms.range + lunge_pixels) return strike(unit, target);
  if (gap > arms.range) return approach(unit, target);

  halt(unit);
  if (!arms.reload.try_use()) return;
  temper.wind_up.start(wind_up_ticks);
  face(unit, target.position() - unit.position());
  show_from_start(unit, "attack");
}

void retaliate(tw::Entity unit, const Blow& blow) {
  Order& order = unit.get(keys::order);
  if (order.stance == Stance::guard && !order.target) order.target = blow.attacker;
}

}  // namespace

struct Fight : tw::Behaviour<Fight> {
  TW_FIELDS()

  static void update(tw::Entity unit) {
    Order& order = unit.get(keys::order);
    Temper& temper = unit.get(temper_key);
    if (order.stance == Stance::march && !is_walking(unit)) order = {};
    if (order.stance == Stance::labour && !unit.owner()) give_order(unit, {});
    const bool on_an_errand = order.stance == Stance::march || order.stance == Stance::labour;
    if (!on_an_errand) update_target(unit, temper, order);
    if (!on_an_errand && order.target && unit.read(keys::can_act).value()) {
      engage(unit, temper, order.target);
    } else {
      temper.wind_up.stop();
    }
  }
};

struct Fighter : tw::Installer<Fighter> {
  float sight = 100;
  tw::Function<bool(tw::Entity)> prey;
  TW_FIELDS(sight, prey)

  void install(tw::Entity unit) const {
    unit.add(temper_key, {.sight = sight, .prey = prey});
    unit.get(keys::struck).subscribe<&retaliate>(unit);
    unit.add_behaviour<Fight>();
  }
};
TW_REGISTER(Fighter)

}  // namespace skirmish
