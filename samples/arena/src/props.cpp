#include "props.hpp"

#include <array>

#include <tickwork/physics/physics_2d.hpp>

#include "body.hpp"
#include "effects.hpp"
#include "keys.hpp"
#include "pickup.hpp"

namespace arena {
namespace {

// Unlike the rest of the game, physics counts speeds in pixels a second.

constexpr tw::BodyFilter only_props{.layers = 4};
constexpr float prop_radius = 9;
constexpr float shot_impulse = 130;
constexpr float blast_impulse = 620;
constexpr float top_shove_speed = 420;
constexpr float harmful_speed = 150;

tw::Body2D& physics_of(tw::Entity prop) { return prop.get(tw::builtin::body_2d); }

void fade_flash(tw::Entity prop) {
  prop.sprite().flash = tw::move_towards(prop.sprite().flash, 0.0F, 0.2F);
}

}  // namespace

/// Heroes and enemies are not bodies, as they stop and turn at once. This lets them meet a prop:
/// the heavier gives way the less, and a prop that flies into an enemy bowls it over.
struct InTheWay : tw::Behaviour<InTheWay> {
  void update(tw::Entity prop) {
    fade_flash(prop);
    const tw::Search near{
        .center = prop.position(), .radius = prop_radius, .layers = sides::heroes | sides::enemies};
    for (const tw::Entity walker : tw::find_nearby<6>(near)) {
      // An earlier blow may have set off something that killed this one.
      if (walker) meet(prop, walker);
    }
  }

  static void meet(tw::Entity prop, tw::Entity walker) {
    tw::Body2D& body = physics_of(prop);
    const tw::Vec2 away = direction_to(walker, prop);
    const float speed = tw::dot(body.velocity, away);
    if (speed < -harmful_speed && walker.has(tags::enemy)) {
      body.velocity -= away * (speed * 0.7F);
      walker.send(Hit{.damage = 2, .shove = away * (speed / 50)});
      return;
    }
    const float reach = prop_radius + walker.read(tw::builtin::footprint).radius;
    const float depth = tw::max(reach - tw::distance(walker.position(), prop.position()), 0.0F);
    const float weight = walker.read(keys::weight);
    const float give = depth * weight / (weight + body.mass);
    walker.move_by(away * (give - depth));
    const float wanted = tw::min(give / tw::tick_seconds(), top_shove_speed);
    body.velocity += away * tw::max(wanted - speed, 0.0F);
  }
};
TW_REGISTER(InTheWay)

/// Cover from shots, for as long as it lasts.
struct Crate : tw::Process<Crate> {
  int strength = 8;
  TW_FIELDS(strength)

  struct Whole : State {};
  void init() { go_later<Whole>(); }

  bool on_event(const Hit& hit) {
    const tw::Entity crate = entity();
    crate.sprite().flash = 0.6F;
    strength -= hit.damage;
    if (strength <= 4) crate.play("cracked");
    if (strength > 0) return true;
    show({.kind = EffectKind::burst, .position = crate.position()});
    drop_loot(crate.position());
    crate.kill();
    return true;
  }

  bool on_event(const tw::ContactBegan2D& contact) {
    return contact.speed > harmful_speed && on_event(Hit{.damage = 2});
  }
};
TW_REGISTER(Crate)

/// A shot or a hard knock lights it, and it rolls on until it goes off. It hurts only enemies.
struct Keg : tw::Process<Keg> {
  static constexpr float blast_radius = 52;

  struct Unlit : State {
    bool on_event(Keg& self, const Hit& hit) {
      // A blast leaves a short fuse, so that a row of them goes off one after another.
      self.go_later<Lit>(hit.damage > 1 ? 14 : 50);
      return true;
    }
    bool on_event(Keg& self, const tw::ContactBegan2D& contact) {
      return contact.speed > harmful_speed && on_event(self, Hit{});
    }
  };

  struct Lit : State {
    int fuse_ticks = 0;
    TW_FIELDS(fuse_ticks)

    void enter(Keg& self, int ticks) {
      fuse_ticks = ticks;
      self.entity().play("lit");
    }
    void trans(Keg& self) {
      if (fuse_ticks % 8 == 0) self.entity().sprite().flash = 0.9F;
      if (--fuse_ticks > 0) return;
      const tw::Vec2 center = self.entity().position();
      self.entity().kill();
      blow_up(center);
    }
  };

  void init() { go_later<Unlit>(); }

  static void blow_up(tw::Vec2 center) {
    show({.kind = EffectKind::blast, .position = center});
    strike_area({.center = center, .radius = blast_radius, .layers = sides::enemies}, 6, 7);
    blast_props(center, blast_radius * 1.5F, 3);
    const tw::Search heroes{.center = center, .radius = blast_radius, .layers = sides::heroes};
    for (const tw::Entity hero : tw::find_all(heroes)) {
      hero.get(keys::shove) += tw::normalize(hero.position() - center) * 6;
    }
  }
};
TW_REGISTER(Keg)

void restock_props() {
  struct Spot {
    tw::Name prefab;
    tw::Vec2 position;
  };
  constexpr std::array<Spot, 8> spots{{{"prefabs/keg", {176, 142}},
                                       {"prefabs/keg", {464, 282}},
                                       {"prefabs/crate", {146, 134}},
                                       {"prefabs/crate", {494, 290}},
                                       {"prefabs/keg", {490, 136}},
                                       {"prefabs/keg", {150, 286}},
                                       {"prefabs/crate", {460, 146}},
                                       {"prefabs/crate", {180, 276}}}};
  for (const Spot& spot : spots) {
    if (tw::query(tags::prop).count() >= spots.size()) return;
    if (!tw::overlap_2d(tw::Shape2D::circle(12), spot.position, only_props).empty()) continue;
    tw::spawn_prefab(spot.prefab, {.position = spot.position}).sprite().flash = 1;
  }
}

void blast_props(tw::Vec2 center, float radius, int damage) {
  for (const tw::Entity prop : tw::overlap_2d(tw::Shape2D::circle(radius), center, only_props)) {
    const tw::Vec2 offset = prop.position() - center;
    const float strength = tw::max(1 - (tw::length(offset) / radius), 0.3F);
    tw::apply_impulse_2d(prop, tw::normalize(offset) * (blast_impulse * strength));
    prop.send(Hit{.damage = damage});
  }
}

bool prop_stops_shot(tw::Vec2 from, tw::Vec2 to) {
  const tw::Hit2D hit = tw::cast_ray_2d(from, to, only_props);
  if (!hit) return false;
  tw::apply_impulse_2d(hit.entity, tw::normalize(to - from) * shot_impulse);
  hit.entity.send(Hit{});
  return true;
}

}  // namespace arena
