#include "enemy.hpp"

#include "effects.hpp"
#include "match.hpp"
#include "pickup.hpp"

namespace arena {

/// Keeps a crowd from merging into one sprite.
struct Jostle : tw::Behaviour<Jostle> {
  void update(tw::Entity enemy) {
    const tw::Search touching{.center = enemy.position(),
                              .radius = enemy.read(tw::builtin::footprint).radius,
                              .layers = sides::enemies,
                              .ignore = enemy};
    for (const tw::Entity other : tw::find_nearby<4>(touching)) {
      enemy.get(keys::shove) += direction_to(other, enemy) * 0.16F / enemy.read(keys::weight);
    }
  }
};
TW_REGISTER(Jostle)

struct HurtsToTouch : tw::Behaviour<HurtsToTouch> {
  void update(tw::Entity enemy) {
    const float radius = enemy.read(tw::builtin::footprint).radius;
    strike_area({.center = enemy.position(), .radius = radius, .layers = sides::heroes}, 1, 3);
  }
};
TW_REGISTER(HurtsToTouch)

struct Portal : tw::Process<Portal> {
  tw::Name enemy_prefab;
  TW_FIELDS(enemy_prefab)

  struct Opening : State {
    tw::Task code(Portal& self) {
      TW_RESUMABLE {
        show({.kind = EffectKind::portal, .position = self.entity().position()});
        TW_WAIT("open", tw::ticks(40));
        const tw::Vec2 here = self.entity().position();
        tw::spawn_prefab(self.enemy_prefab, {.position = here}).sprite().flash = 1;
        self.entity().kill();
      }
    }
  };

  void init() { go_later<Opening>(); }
};

void scrap(tw::Entity enemy) {
  const tw::Vec2 at = enemy.position();
  Score& score = match().score;
  ++score.kills;
  ++score.streak;
  score.streak_ticks_left = Score::streak_ticks;
  award(enemy.read(keys::points), at);
  show({.kind = EffectKind::burst,
        .position = at,
        .direction = tw::normalize(enemy.read(keys::shove))});
  drop_loot(at);
  enemy.kill();
}

bool take_hit(tw::Entity enemy, const Hit& hit) {
  if (suffer(enemy, hit)) scrap(enemy);
  return true;
}

void chase(tw::Entity enemy) {
  if (const tw::Entity hero = closest_hero(enemy.position())) {
    walk(enemy, direction_to(enemy, hero) * enemy.read(keys::speed));
  }
}

void warn(tw::Entity enemy, Warning warning) {
  warning.start_tick = match().clock_ticks;
  enemy.set(keys::warning, warning);
}

void open_portal(tw::Name enemy_prefab, tw::Vec2 position) {
  const tw::Entity portal = tw::spawn_prefab("prefabs/portal", {.position = position});
  portal.process<Portal>()->enemy_prefab = enemy_prefab;
}

}  // namespace arena
