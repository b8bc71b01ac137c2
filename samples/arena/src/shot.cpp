#include "shot.hpp"

#include "body.hpp"
#include "effects.hpp"
#include "keys.hpp"
#include "props.hpp"
#include "room.hpp"

namespace arena {

/// A shot decides nothing, so it is a behaviour and needs no process.
struct Shot : tw::Behaviour<Shot> {
  std::uint32_t targets = sides::heroes;
  float radius = 2;
  int bounces = 0;
  TW_FIELDS(targets, radius, bounces)

  void update(tw::Entity shot) {
    tw::Vec2& velocity = shot.get(keys::velocity);
    shot.move_by(velocity);
    const tw::Vec2 at = shot.position();
    if (prop_stops_shot(at - velocity, at)) return burst(shot);

    const tw::Entity victim = tw::find_closest({.center = at, .radius = radius, .layers = targets});
    const Hit hit{.shove = tw::normalize(velocity) * 2.2F};
    if (victim && victim.send(hit) == tw::Delivery::handled) return burst(shot);

    const tw::Vec2 overshoot = at - floor_area.clamp(at);
    if (overshoot == tw::Vec2{}) return;
    if (bounces-- == 0) return burst(shot);
    shot.move_by(-overshoot);
    velocity = tw::reflect(velocity, tw::normalize(overshoot));
  }

  static void burst(tw::Entity shot) {
    if (const int* seat = shot.try_read(keys::seat)) {
      show({.kind = EffectKind::spark,
            .position = shot.position(),
            .direction = -tw::normalize(shot.read(keys::velocity)),
            .seat = *seat});
    }
    shot.kill();
  }
};
TW_REGISTER(Shot)

tw::Entity shoot(tw::Name prefab, tw::Vec2 from, tw::Vec2 heading) {
  const tw::Entity shot = tw::spawn_prefab(prefab, {.position = from});
  shot.add(keys::velocity, heading * shot.read(keys::speed));
  return shot;
}

void shoot_fan(tw::Entity shooter, tw::Name prefab, tw::Vec2 heading, int count, float gap) {
  const float rim = shooter.read(tw::builtin::footprint).radius * 0.8F;
  for (int index = 0; index < count; ++index) {
    const tw::Vec2 way = tw::rotate(heading, gap * static_cast<float>((2 * index) - count + 1) / 2);
    shoot(prefab, shooter.position() + (way * rim), way);
  }
}

void shoot_ring(tw::Entity shooter, tw::Name prefab, int count, float angle) {
  shoot_fan(shooter, prefab, tw::from_angle(angle), count, tw::tau / static_cast<float>(count));
}

void dispel_enemy_shots() {
  tw::query(tags::enemy_shot).each([](tw::Entity shot) { shot.kill(); });
}

}  // namespace arena
