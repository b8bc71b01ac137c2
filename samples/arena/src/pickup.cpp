#include "pickup.hpp"

#include "body.hpp"
#include "effects.hpp"
#include "hero.hpp"
#include "keys.hpp"
#include "match.hpp"
#include "props.hpp"
#include "shot.hpp"

namespace arena {
namespace {

void grant(tw::Name kind, tw::Entity hero) {
  const tw::Vec2 at = hero.position();
  if (kind == "cog") return award(25, at);

  Gear& gear = hero.get(keys::gear);
  if (kind == "heart") hero.post(Heal{.amount = 1});
  if (kind == "spread") gear.spread_ticks = Gear::power_ticks;
  if (kind == "rapid") gear.rapid_ticks = Gear::power_ticks;
  if (kind == "shield") gear.shield_ticks = Gear::power_ticks;
  if (kind == "nova") {
    show({.kind = EffectKind::nova, .position = at});
    dispel_enemy_shots();
    strike_area({.center = at, .layers = sides::enemies}, 8, 8);
    blast_props(at, 700, 2);
  }
  show({.kind = EffectKind::sparkle, .position = at, .label = kind});
}

}  // namespace

/// A pool and not dice, so that no run goes short of hearts.
struct Loot {
  tw::DistributionPool pool{"pools/loot"};
  TW_FIELDS(pool)
};

/// Lies about until a hero draws it in, or it blinks out.
struct Pickup : tw::Process<Pickup> {
  static constexpr int lifetime_ticks = 720;

  tw::Name kind = "cog";
  int age_ticks = 0;
  TW_FIELDS(kind, age_ticks)

  struct Lying : State {
    void trans(Pickup& self) {
      if (++self.age_ticks == lifetime_ticks) return self.entity().kill();
      self.bob();
      const float reach = self.kind == "cog" ? 64 : 24;
      const tw::Entity hero = closest_hero(self.entity().position(), reach);
      if (hero && self.age_ticks > 15) self.go_later<Flying>(hero);
    }
  };

  struct Flying : State {
    tw::Entity collector;
    float speed = 0;
    TW_FIELDS(collector, speed)

    void enter(Pickup& self, tw::Entity hero) {
      collector = hero;
      self.entity().sprite().visible = true;
    }
    void trans(Pickup& self) {
      if (!collector.has(tags::standing)) return self.go_later<Lying>();
      const tw::Entity pickup = self.entity();
      speed += 0.4F;
      pickup.set_position(tw::move_towards(pickup.position(), collector.position(), speed));
      if (pickup.position() != collector.position()) return;
      grant(self.kind, collector);
      pickup.kill();
    }
  };

  void init() { go_later<Lying>(); }

  void bob() const {
    const auto age = static_cast<float>(age_ticks);
    const float hop = age < 24 ? 16 * tw::sin(age * tw::pi / 24) : 1.5F * tw::sin(age / 9);
    tw::Sprite& sprite = entity().sprite();
    sprite.offset.y = (kind == "cog" ? -7.0F : -11.0F) - hop;
    sprite.visible = lifetime_ticks - age_ticks > 120 || age_ticks % 10 < 6;
  }
};

void drop(tw::Name kind, tw::Vec2 position) {
  const tw::Entity pickup = tw::spawn_prefab("prefabs/pickup", {.position = position});
  pickup.play(kind);
  pickup.process<Pickup>()->kind = kind;
}

void drop_loot(tw::Vec2 position) { drop(tw::shared<Loot>().pool.draw(), position); }

}  // namespace arena
