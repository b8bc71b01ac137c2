#include "weapons.hpp"

#include "health.hpp"
#include "looks.hpp"
#include "pieces.hpp"

namespace skirmish {

// [stun]
struct Stunned : tw::Behaviour<Stunned> {
  int ticks = 0;
  TW_FIELDS(ticks)

  void enable(tw::Entity unit) const {
    unit.get(keys::can_act).set(*this, false);  // The term ends with this behaviour.
    tw::after<&Stunned::wear_off>(*this, ticks);
  }
  void wear_off(tw::Entity unit) const { unit.remove_behaviour<Stunned>(); }
};
// [/stun]

/// Follows its target along an arc, and falls where that last was.
struct Fly : tw::Behaviour<Fly> {
  Blow blow;
  tw::Entity target;
  tw::Vec2 from;
  tw::Vec2 to;
  float progress = 0;
  TW_FIELDS(blow, target, from, to, progress)

  void update(tw::Entity missile) {
    constexpr float pixels_per_tick = 7;
    if (target) to = target.position() - tw::Vec2{0, 6};
    const float span = tw::max(tw::distance(from, to), pixels_per_tick);
    progress += pixels_per_tick / span;
    if (progress >= 1) {
      if (target) hurt(target, blow);
      return missile.kill();
    }
    tw::Transform& place = missile.transform();
    place.position =
        tw::lerp(from, to, progress) - tw::Vec2{0, span * progress * (1 - progress) / 2};
    place.rotation = tw::angle_of(to - from - tw::Vec2{0, span * (0.5F - progress)});
  }
};

struct Weapon : tw::Installer<Weapon> {
  int damage = 5;
  float range = 10;
  int reload_ticks = ticks_per_second;
  tw::Name missile;
  float height = 7;
  int stun_ticks = 0;
  TW_FIELDS(damage, range, reload_ticks, missile, height, stun_ticks)

  void install(tw::Entity piece) const {
    piece.add(keys::arms, {damage, range, tw::Cooldown(reload_ticks), missile, height, stun_ticks});
  }
};
TW_REGISTER(Weapon)

/// Shoots at the closest enemy, units first, without being told to.
struct Sentry : tw::Behaviour<Sentry> {
  TW_FIELDS()

  static void update(tw::Entity tower) {
    Arms& arms = tower.get(keys::arms);
    if (!is_finished(tower) || !arms.reload.ready() || !is_turn_of(tower, 3)) return;
    const int side = tower.read(keys::side);
    for (const std::uint32_t layer :
         {layers::units_against(side), layers::buildings_against(side)}) {
      const tw::Entity target =
          tw::find_closest({.center = tower.position(), .radius = arms.range, .layers = layer});
      if (target && arms.reload.try_use()) strike(tower, target);
    }
  }
};
TW_REGISTER(Sentry)

void strike(tw::Entity attacker, tw::Entity target) {
  const Arms& arms = attacker.read(keys::arms);
  const Blow blow{.attacker = attacker, .damage = arms.damage};
  if (arms.missile.empty()) {
    if (arms.stun_ticks > 0 && target.has(keys::can_act) && !target.has_behaviour<Stunned>()) {
      target.add_behaviour(Stunned{.ticks = arms.stun_ticks});
    }
    return hurt(target, blow);
  }
  const tw::Vec2 from = attacker.position() - tw::Vec2{0, arms.height};
  const tw::Entity missile = tw::spawn_prefab(
      arms.missile, {.position = from, .rotation = tw::angle_of(target.position() - from)});
  missile.add_behaviour(Fly{.blow = blow, .target = target, .from = from, .to = target.position()});
  missile.proxy(&Looks::paint, colour_of(attacker.read(keys::side)));
}

}  // namespace skirmish
