#include <tickwork/effects/sound.hpp>

#include "enemy.hpp"
#include "hero.hpp"
#include "match.hpp"
#include "props.hpp"
#include "referee.hpp"
#include "room.hpp"
#include "shot.hpp"

namespace arena {
namespace {

std::size_t enemies_about() {
  return tw::query(tags::enemy).count() + tw::query(tags::portal).count();
}

/// Near a wall, and if possible well away from every hero.
tw::Vec2 pick_entrance() {
  tw::Vec2 place;
  for (int attempt = 0; attempt < 8; ++attempt) {
    place = floor_area.grown(-24).clamp(dial_center + (tw::random("entrance").direction() * 320));
    if (!closest_hero(place, 130)) break;
  }
  return place;
}

void strike_hour(int hour, tw::Name title) {
  match().hour = hour;
  match().hour_title = title;
  tw::play_sound("sounds/hour");
  match().hour_start_tick = match().clock_ticks;
  restock_props();
}

void rest_heroes() {
  dispel_enemy_shots();
  tw::query(keys::gear).each([](tw::Entity hero, Gear& /*gear*/) { hero.post(Heal{.amount = 1}); });
}

}  // namespace

struct Wave {
  int hour = 0;
  tw::Name title;
  tw::Name pool;    ///< Deals the prefab of each enemy.
  int enemies = 0;  ///< For one player, like `group`.
  int group = 1;    ///< How many come together.
  int gap_ticks = 0;
  TW_FIELDS(hour, title, pool, enemies, group, gap_ticks)
};

/// Sends in the scene's waves, and then the boss.
struct Director : tw::Process<Director> {
  tw::Vector<Wave> waves;
  tw::Entity referee;
  TW_FIELDS(waves, referee)

  struct Waves : State {
    int wave_index = 0;
    int enemies_left = 0;
    tw::DistributionPool pool;
    TW_FIELDS(wave_index, enemies_left, pool)

    tw::Task code(Director& self) {
      TW_RESUMABLE {
        for (wave_index = 0; wave_index < std::ssize(self.waves); ++wave_index) {
          strike_hour(wave(self).hour, wave(self).title);
          pool = tw::DistributionPool(wave(self).pool);
          enemies_left = scaled_for_players(wave(self).enemies);
          TW_WAIT("banner", tw::ticks(90));

          while (enemies_left > 0) {
            send_group(scaled_for_players(wave(self).group));
            // Players who are ahead of the clock are not kept waiting.
            TW_WAIT("gap", tw::until([] { return enemies_about() <= 2; }, wave(self).gap_ticks));
          }
          TW_WAIT("cleared", tw::until([] { return enemies_about() == 0; }));
          rest_heroes();
          TW_WAIT("breather", tw::ticks(90));
        }
        co_await self.go<Midnight>();
      }
    }

    [[nodiscard]] const Wave& wave(const Director& self) const {
      return self.waves.at(static_cast<std::size_t>(wave_index));
    }
    void send_group(int size) {
      for (; size > 0 && enemies_left > 0; --size, --enemies_left) {
        const tw::Name prefab = pool.draw();
        open_portal(prefab, pick_entrance());
      }
    }
  };

  struct Midnight : State {
    tw::Entity boss;
    TW_FIELDS(boss)

    tw::Task code(Director& self) {
      TW_RESUMABLE {
        strike_hour(12, "The Chronarch wakes");
        TW_WAIT("banner", tw::ticks(60));
        boss = tw::spawn_prefab("prefabs/boss");
        TW_WAIT("fight", tw::end_of(boss.owner()));
        rest_heroes();
        TW_WAIT("dust_settles", tw::ticks(120));
        self.referee.post(Won{});
      }
    }
  };

  void init() { go_later<Waves>(); }
};

}  // namespace arena
