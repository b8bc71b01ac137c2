#include "boss.hpp"

#include <array>

#include "effects.hpp"
#include "enemy.hpp"
#include "match.hpp"
#include "pickup.hpp"
#include "room.hpp"
#include "shot.hpp"

namespace arena {
namespace {

struct Mood {
  tw::Name attacks;
  tw::Name clip;
  tw::Name casting_clip;
  int rest_ticks;
};

constexpr std::array<Mood, 3> moods{{
    {"pools/boss_proud", "proud", "proud_cast", 80},
    {"pools/boss_cracked", "cracked", "cracked_cast", 60},
    {"pools/boss_molten", "molten", "molten_cast", 40},
}};

const Mood& mood_of(const Boss& boss) { return moods.at(static_cast<std::size_t>(boss.rage)); }

void shed_sparks(const Boss& boss) {
  const tw::Vec2 offset = tw::random("boss_sparks").direction() * 30;
  show({.kind = EffectKind::burst, .position = boss.position() + offset});
  boss.entity().sprite().flash = 1;
}

/// Stops all that the boss had under way.
void falter(const Boss& boss) {
  dispel_enemy_shots();
  boss.entity().remove(keys::warning);
  boss.entity().sprite().offset = {};
  boss.raise_hands(true);
}

}  // namespace

struct Boss::Descending : State {
  int height = 0;
  TW_FIELDS(height)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      warn(self.entity(), {.target = self.position(), .radius = 44, .ticks = 60});
      for (height = 240; height >= 0; height -= 4) {
        self.entity().sprite().offset.y = -static_cast<float>(height);
        TW_WAIT("descend", tw::next_tick());
      }
      show({.kind = EffectKind::quake, .position = self.position() + tw::Vec2{0, 30}});
      co_await self.go<Hovering>();
    }
  }
};

tw::Task Boss::Hovering::code(Boss& self) {
  TW_RESUMABLE {
    self.airborne = false;
    self.raise_hands(false);
    goal = dial_center + (tw::random("boss").direction() * tw::Vec2{170, 60});
    TW_WAIT("hover", tw::ticks(mood_of(self).rest_ticks));
    self.raise_hands(true);
    TW_WAIT("wind_up", tw::ticks(24));
    self.target = closest_hero(self.position());
    self.attack(self.attacks.draw());
  }
}

void Boss::Hovering::post(Boss& self) const {
  const tw::Entity boss = self.entity();
  boss.set_position(tw::move_towards(boss.position(), goal, boss.read(keys::speed)));
}

struct Boss::Enraging : State {
  int spark = 0;
  TW_FIELDS(spark)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      falter(self);
      for (spark = 0; spark < 7; ++spark) {
        shed_sparks(self);
        TW_WAIT("crack", tw::ticks(9));
      }
      ++self.rage;
      self.attacks = tw::DistributionPool(mood_of(self).attacks);
      show({.kind = EffectKind::blast, .position = self.position()});
      drop("heart", tw::lerp(self.position(), start_position(0), 0.8F));
      co_await self.go<Hovering>();
    }
  }
  bool on_event(Boss& /*self*/, const Hit& /*hit*/) { return true; }
};

struct Boss::Dying : State {
  int spark = 0;
  TW_FIELDS(spark)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      falter(self);
      tw::query(tags::portal).each([](tw::Entity portal) { portal.kill(); });
      tw::query(tags::enemy).without(tags::boss).each(scrap);
      for (spark = 16; spark > 0; --spark) {
        shed_sparks(self);
        TW_WAIT("come_apart", tw::ticks(2 + spark));
      }
      show({.kind = EffectKind::blast, .position = self.position()});
      show({.kind = EffectKind::nova, .position = self.position()});
      for (int cog = 0; cog < 24; ++cog) {
        const tw::Vec2 offset = tw::from_angle(static_cast<float>(cog)) * (20.0F + (2.0F * cog));
        drop("cog", room_for(self.entity()).clamp(self.position() + offset));
      }
      scrap(self.entity());
    }
  }
  bool on_event(Boss& /*self*/, const Hit& /*hit*/) { return true; }
};

void Boss::init() {
  Health& health = entity().get(keys::health);
  health.left = health.full = scaled_for_players(health.full);
  attacks = tw::DistributionPool(mood_of(*this).attacks);
  go_later<Descending>();
}

bool Boss::on_event(const Hit& hit) {
  const bool dead = suffer(entity(), hit);
  entity().sprite().flash = 0.25F;  // Hit so often, a full flash would hide it.
  const Health& health = entity().read(keys::health);
  if (dead) {
    go_later<Dying>();
  } else if (health.left * 3 <= health.full * (2 - rage)) {
    go_later<Enraging>();
  }
  return true;
}

void Boss::late_update() const {
  if (airborne || in_state<Dying>()) return;
  strike_area({.center = position(), .radius = 26, .layers = sides::heroes}, 1, 4);
}

void Boss::raise_hands(bool raised) const {
  entity().play(raised ? mood_of(*this).casting_clip : mood_of(*this).clip);
}

}  // namespace arena
