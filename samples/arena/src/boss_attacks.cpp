#include "boss.hpp"
#include "effects.hpp"
#include "enemy.hpp"
#include "props.hpp"
#include "room.hpp"
#include "shot.hpp"

// Each attack is one coroutine that reads from top to bottom. Its waits have names and its counters
// are fields, so a saved game goes on from the very shot at which it was saved.

namespace arena {

struct Volleys : Boss::State {
  int volley = 0;
  TW_FIELDS(volley)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      for (volley = 0; volley < 4 + self.rage; ++volley) {
        // The target may have fallen during the last wait.
        if (!self.target.has(tags::standing)) break;
        shoot_fan(self.entity(), "prefabs/orb", direction_to(self.entity(), self.target),
                  5 + (volley % 2), 0.24F);
        TW_WAIT("reload", tw::ticks(32));
      }
      co_await self.go<Boss::Hovering>();
    }
  }
};

/// Rings, each of which fills the gaps in the last.
struct Chimes : Boss::State {
  int chime = 0;
  TW_FIELDS(chime)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      for (chime = 0; chime < 4 + self.rage; ++chime) {
        show({.kind = EffectKind::quake, .position = self.position()});
        shoot_ring(self.entity(), "prefabs/ember", 24, static_cast<float>(chime) * tw::pi / 24);
        TW_WAIT("ring_out", tw::ticks(34));
      }
      co_await self.go<Boss::Hovering>();
    }
  }
};

/// Streams that sweep round like the hands of a clock, and then turn back.
struct Sweep : Boss::State {
  float angle = 0;
  TW_FIELDS(angle)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      while (tw::distance(self.position(), dial_center) > 1) {
        self.entity().set_position(tw::move_towards(self.position(), dial_center, 3));
        TW_WAIT("take_the_centre", tw::next_tick());
      }
      for (angle = 0; angle < 4; angle += 0.17F) {
        shoot_ring(self.entity(), "prefabs/orb", 3 + self.rage, angle);
        TW_WAIT("forwards", tw::ticks(6));
      }
      TW_WAIT("hold", tw::ticks(20));
      for (; angle > 0; angle -= 0.23F) {
        shoot_ring(self.entity(), "prefabs/ember", 3 + self.rage, angle);
        TW_WAIT("backwards", tw::ticks(7));
      }
      co_await self.go<Boss::Hovering>();
    }
  }
};

struct Leaps : Boss::State {
  static constexpr int flight_ticks = 54;
  static constexpr float crush_radius = 46;

  int leap = 0;
  int air_ticks = 0;
  tw::Vec2 from;
  tw::Vec2 to;
  TW_FIELDS(leap, air_ticks, from, to)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      for (leap = 0; leap <= self.rage && self.target.has(tags::standing); ++leap) {
        from = self.position();
        to = room_for(self.entity()).clamp(self.target.position());
        warn(self.entity(), {.target = to, .radius = crush_radius, .ticks = flight_ticks});
        self.airborne = true;
        for (air_ticks = 1; air_ticks <= flight_ticks; ++air_ticks) {
          fly(self.entity(), static_cast<float>(air_ticks) / flight_ticks);
          TW_WAIT("fly", tw::next_tick());
        }
        self.airborne = false;
        show({.kind = EffectKind::quake, .position = to + tw::Vec2{0, 20}});
        strike_area({.center = to, .radius = crush_radius - 4, .layers = sides::heroes}, 1, 5);
        blast_props(to, crush_radius * 2, 3);
        shoot_ring(self.entity(), "prefabs/orb", 14, static_cast<float>(leap));
        TW_WAIT("recover", tw::ticks(30));
      }
      co_await self.go<Boss::Hovering>();
    }
  }

  void fly(tw::Entity boss, float progress) const {
    boss.set_position(tw::lerp(from, to, tw::smoothstep(0, 0.8F, progress)));
    boss.sprite().offset.y = -80 * tw::sin(progress * progress * tw::pi);
  }
};

struct Saws : Boss::State {
  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      shoot_ring(self.entity(), "prefabs/saw", 4, 0);
      TW_WAIT("second_ring", tw::ticks(40));
      shoot_ring(self.entity(), "prefabs/saw", 4, 0.5F);
      TW_WAIT("recover", tw::ticks(40));
      co_await self.go<Boss::Hovering>();
    }
  }
};

struct Summons : Boss::State {
  tw::DistributionPool minions{"pools/minions"};
  TW_FIELDS(minions)

  tw::Task code(Boss& self) {
    TW_RESUMABLE {
      while (minions.draw_count() < 6) {
        summon_beside(self);
        TW_WAIT("next_minion", tw::ticks(14));
      }
      co_await self.go<Boss::Hovering>();
    }
  }

  void summon_beside(const Boss& boss) {
    const tw::Vec2 place = boss.position() + (tw::random("boss").direction() * 80);
    open_portal(minions.draw(), floor_area.grown(-24).clamp(place));
  }
};

void Boss::attack(tw::Name name) {
  if (name == "volleys") return go_later<Volleys>();
  if (name == "chimes") return go_later<Chimes>();
  if (name == "sweep") return go_later<Sweep>();
  if (name == "leaps") return go_later<Leaps>();
  if (name == "saws") return go_later<Saws>();
  TW_ASSERT(name == "summons", "a boss's pool deals the unknown attack '", name, "'");
  go_later<Summons>();
}

}  // namespace arena
