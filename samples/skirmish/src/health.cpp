#include "health.hpp"

#include "ledger.hpp"
#include "looks.hpp"

namespace skirmish {
namespace {

void fall_if_spent(tw::Entity piece, int health) {
  if (health > 0) return;
  tw::execute(Fallen{.piece = piece}, piece.read(keys::side));
  leave_remains(piece);
  piece.kill();
}

void cry_out(tw::Entity piece) {
  constexpr int alarm_period_ticks = 3 * ticks_per_second;
  flinch(piece);
  const int side = piece.read(keys::side);
  const std::int64_t last_tick = match().side(side).alarm->tick;
  if (last_tick == 0 || tw::current_tick() >= last_tick + alarm_period_ticks) {
    tw::execute(Threatened{.piece = piece}, side);
  }
}

}  // namespace

struct Health : tw::Installer<Health> {
  int max = 100;
  TW_FIELDS(max)

  void install(tw::Entity piece) const {
    piece.add(keys::health, max).subscribe<&fall_if_spent>(piece);
    piece.add(keys::max_health, max);
    piece.add(keys::struck).subscribe<&cry_out>(piece);
  }
};
TW_REGISTER(Health)

/// A unit has this while it is near an infirmary.
struct Recover : tw::Behaviour<Recover> {
  TW_FIELDS()

  void enable(tw::Entity /*unit*/) const { tw::every<&Recover::mend>(*this, ticks_per_second); }
  void mend(tw::Entity unit) const { heal(unit, 1); }
};

struct TendVisitors : tw::Behaviour<TendVisitors> {
  TW_FIELDS()

  static void late_update(tw::Entity building) {
    tw::Sensor& sensor = building.get(tw::builtin::sensor);
    if (!building.has(keys::work_left)) sensor.layers = layers::units_of(building.read(keys::side));
    for (const tw::Entity unit : sensor.left()) discharge(unit);
    for (const tw::Entity unit : sensor.entered()) {
      if (unit && !unit.has_behaviour<Recover>()) unit.add_behaviour<Recover>();
    }
  }
  static void dispose(tw::Entity building) {
    for (const tw::Entity unit : building.read(tw::builtin::sensor).inside()) discharge(unit);
  }
  static void discharge(tw::Entity unit) {
    if (unit) unit.remove_behaviour<Recover>();
  }
};

struct Infirmary : tw::Installer<Infirmary> {
  float radius = 80;
  TW_FIELDS(radius)

  void install(tw::Entity building) const {
    building.add(tw::builtin::sensor, {.radius = radius, .layers = 0});
    building.add_behaviour<TendVisitors>();
  }
};
TW_REGISTER(Infirmary)

void hurt(tw::Entity piece, const Blow& blow) {
  const int* armour = piece.try_read(keys::armour);
  piece.get(keys::struck).emit(blow);
  piece.get(keys::health) -= damage_through(armour != nullptr ? *armour : 0, blow.damage);
}

void heal(tw::Entity piece, int amount) {
  tw::Variable<int>& health = piece.get(keys::health);
  health = tw::min(health.get() + amount, piece.read(keys::max_health));
}

bool is_wounded(tw::Entity piece) {
  return piece.read(keys::health).get() < piece.read(keys::max_health);
}

}  // namespace skirmish
