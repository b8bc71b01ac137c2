// The manual's examples.

#include <gtest/gtest.h>

#include <tickwork/process/process.hpp>
#include <tickwork/state/diff.hpp>

namespace manual {
namespace {

struct Fireball : tw::Process<Fireball> {
  struct Args {
    float angle = 0;

    TW_FIELDS(angle)
  };
  struct Flying : State {};

  void init(const Args& /*arguments*/) { go_later<Flying>(); }
};

// [boss]
struct Hit {
  int damage = 0;
  TW_FIELDS(damage)
};

struct Boss : tw::Process<Boss> {
  int health = 300;
  TW_FIELDS(health)

  struct Barrage : State {
    static tw::Task code(Boss& self) {
      for (float angle : {-0.5F, 0.0F, 0.5F}) {
        self.spawn<Fireball>({.angle = angle});
        co_await tw::ticks(20);
      }
      co_await self.go<Rest>();
    }
    static bool on_event(Boss& self, const Hit& hit) {
      self.health -= hit.damage;
      if (self.health <= 0) self.kill();
      return true;
    }
  };

  struct Rest : State {
    static tw::Task code(Boss& self) {
      co_await tw::first(tw::seconds(2), tw::receive<Hit>());
      co_await self.go<Barrage>();
    }
  };

  void init() { go_later<Barrage>(); }
};
// [/boss]

struct Turret : tw::Process<Turret> {
  // [named]
  struct Firing : State {
    int volley = 0;
    TW_FIELDS(volley)

    tw::Task code(Turret& self) {
      TW_RESUMABLE {
        for (volley = 0; volley < 3; ++volley) {
          self.spawn<Fireball>();
          TW_WAIT("reload", tw::ticks(20));
        }
      }
    }
  };
  // [/named]

  void init() { go_later<Firing>(); }
};

// [shared]
struct Score {
  int points = 0;
  tw::Vector<tw::Name> medals;
  int flash_ticks = 0;

  TW_FIELDS(points, medals, tw::cosmetic(flash_ticks))
};

void award(int points) { tw::shared<Score>().points += points; }
// [/shared]

void run(tw::World& world, int tick_count) {
  for (int tick = 0; tick < tick_count; ++tick) ASSERT_TRUE(world.step());
}

TEST(manual, the_boss_fires_three_times_and_rests_until_it_is_hit) {
  tw::World world;
  const tw::WorldScope scope(world);
  const auto boss = tw::spawn<Boss>();
  run(world, 70);
  EXPECT_EQ(tw::count_processes<Fireball>(), 3);
  EXPECT_TRUE(boss->in_state<Boss::Rest>());
  boss.send(Hit{});
  run(world, 1);
  boss.send(Hit{.damage = 300});
  EXPECT_FALSE(boss.alive());
  EXPECT_EQ(tw::count_processes<Fireball>(), 0);
}

TEST(manual, the_turret_goes_on_in_another_world) {
  tw::World world;
  ASSERT_TRUE(world.run([] { tw::spawn<Turret>(); }));
  run(world, 30);
  tw::World loaded;
  ASSERT_TRUE(loaded.load(world.to_json()));
  run(world, 20);
  run(loaded, 20);
  EXPECT_EQ(loaded.hash(), world.hash());
}

TEST(manual, a_world_is_rolled_back) {
  // [world]
  tw::World world({.seed = 7});
  const tw::Snapshot before = world.snapshot();
  const std::uint64_t hash_before = world.hash();

  const tw::Result<> awarded = world.run([] { award(10); });
  const tw::Result<> stepped = world.step();
  const tw::Json state = world.to_json();  // {"tick": 1, "seed": 7, "Score": {"points": 10, ...

  world.restore(before);  // The hash is hash_before again.
  // [/world]
  EXPECT_TRUE(awarded && stepped);
  EXPECT_EQ(state.at("Score").at("points"), tw::Json(10));
  EXPECT_EQ(world.hash(), hash_before);
}

}  // namespace
}  // namespace manual
