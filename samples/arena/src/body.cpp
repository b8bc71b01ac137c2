#include "body.hpp"

#include "keys.hpp"
#include "room.hpp"

namespace arena {

/// Plays out knock-back and the flash of a hit, and keeps within the walls.
struct Recoil : tw::Behaviour<Recoil> {
  void update(tw::Entity body) {
    tw::Vec2& shove = body.get(keys::shove);
    body.set_position(room_for(body).clamp(body.position() + shove));
    shove = tw::move_towards(shove * 0.85F, {}, 0.02F);
    body.sprite().flash = tw::move_towards(body.sprite().flash, 0.0F, 0.2F);
  }
};

/// Whatever walks the floor and can be hurt.
struct Body : tw::Installer<Body> {
  int health = 1;
  float speed = 1;
  float weight = 1;
  TW_FIELDS(health, speed, weight)

  void install(tw::Entity body) const {
    body.add(keys::health, {.left = health, .full = health});
    body.add(keys::speed, speed);
    body.add(keys::weight, weight);
    body.add(keys::shove);
    body.add_behaviour<Recoil>();
  }
};
TW_REGISTER(Body)

bool suffer(tw::Entity body, const Hit& hit) {
  body.get(keys::shove) += hit.shove / body.get(keys::weight);
  body.sprite().flash = 1;
  Health& health = body.get(keys::health);
  health.left = tw::max(health.left - hit.damage, 0);
  return health.left == 0;
}

void strike_area(const tw::Search& area, int damage, float shove) {
  for (const tw::Entity victim : tw::find_all(area)) {
    // An earlier hit may have set off something that killed this one.
    if (!victim) continue;
    const tw::Vec2 away = tw::normalize(victim.position() - area.center);
    victim.send(Hit{.damage = damage, .shove = away * shove});
  }
}

void walk(tw::Entity body, tw::Vec2 step) {
  body.move_by(step);
  face(body, step);
}

void face(tw::Entity body, tw::Vec2 direction) {
  if (tw::abs(direction.x) > 0.1F) body.sprite().flip_x = direction.x < 0;
}

tw::Vec2 direction_to(tw::Entity from, tw::Entity to) {
  return tw::normalize(to.position() - from.position());
}

tw::Rect room_for(tw::Entity body) {
  // A hero's footprint is smaller than its picture, to be kind.
  return floor_area.grown(-tw::max(body.read(tw::builtin::footprint).radius, 8.0F));
}

tw::Entity closest_hero(tw::Vec2 position, float reach) {
  return tw::find_closest({.center = position, .radius = reach, .layers = sides::heroes},
                          [](tw::Entity hero) { return hero.has(tags::standing); });
}

}  // namespace arena
