#include <map>

#include <gtest/gtest.h>

#include <tickwork/effect_tracker/effect_tracker.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/snapshot.hpp>

namespace tw {
namespace {

class Effects : public testing::Test {
protected:
  /// Runs up to `last_tick`, with the effect on each of `ticks`.
  void run_to(std::int64_t last_tick, std::initializer_list<int> ticks = {}) {
    while (world.tick() < last_tick) {
      ASSERT_TRUE(world.step());
      for (const int tick : ticks) {
        if (tick == world.tick()) emit_effect(effect);
      }
    }
  }
  /// "+1" for the start of the first effect, and "-1" for its stop.
  std::string frame(std::int64_t confirmed_tick = 0) {
    const EffectChanges& changes = tracker.update(world, confirmed_tick, local_players);
    std::string text;
    for (const std::uint64_t id : changes.stopped) text += concat({"-", id});
    for (const StartedEffect& started : changes.started) text += concat({"+", started.id});
    return text;
  }

  World world;
  WorldScope scope{world};
  Snapshot start = world.snapshot();
  Effect effect{.kind = "sound", .name = "bang"};
  std::vector<int> local_players{0};
  EffectTracker tracker;
};

TEST_F(Effects, start_once_however_often_their_tick_is_run) {
  run_to(5, {3});
  EXPECT_EQ(frame(), "+1");
  for (int repeat = 0; repeat < 5; ++repeat) {
    world.restore(start);
    run_to(6 + repeat, {3});
    EXPECT_EQ(frame(), "");
  }
  for (int tick = 11; tick < 300; ++tick) {
    run_to(tick);
    ASSERT_EQ(frame(), "") << tick;
  }
  EXPECT_TRUE(recent_effects(world).empty());
}

TEST_F(Effects, stop_when_they_were_mispredicted) {
  run_to(5, {3});
  EXPECT_EQ(frame(), "+1");
  world.restore(start);
  run_to(6);
  EXPECT_EQ(frame(), "-1");
  EXPECT_EQ(frame(), "");
}

TEST_F(Effects, start_late_when_only_a_correction_has_them) {
  run_to(9);
  EXPECT_EQ(frame(), "");
  world.restore(start);
  run_to(10, {3});
  EXPECT_EQ(frame(), "+1");
  EXPECT_EQ(frame(), "");
}

TEST_F(Effects, go_on_when_a_correction_moves_them_a_little) {
  run_to(8, {5});
  EXPECT_EQ(frame(), "+1");
  world.restore(start);
  run_to(9, {7, 8});
  EXPECT_EQ(frame(), "+2");
  EXPECT_EQ(frame(), "");
}

TEST_F(Effects, wait_for_a_confirmed_tick_when_asked_to) {
  effect.when_confirmed = true;
  run_to(8, {5});
  EXPECT_EQ(frame(4), "");
  EXPECT_EQ(frame(5), "+1");
}

TEST_F(Effects, reach_only_the_player_that_they_are_for) {
  effect.player = 1;
  run_to(2, {1});
  EXPECT_EQ(frame(), "");
  effect.player = 0;
  run_to(4, {3});
  EXPECT_EQ(frame(), "+1");
}

TEST_F(Effects, are_silent_going_backwards_and_play_again_going_forwards) {
  run_to(5, {3});
  const Snapshot early = world.snapshot();
  EXPECT_EQ(frame(), "+1");
  run_to(400, {399});
  EXPECT_EQ(frame(), "+2");
  world.restore(early);
  EXPECT_EQ(frame(), "-2");
  run_to(400, {399});
  EXPECT_EQ(frame(), "+3");
}

TEST_F(Effects, that_a_seek_passed_over_never_start) {
  run_to(50, {49});
  tracker.note_jump();
  EXPECT_EQ(frame(), "");
  run_to(51);
  EXPECT_EQ(frame(), "");
}

TEST_F(Effects, change_no_hash) {
  run_to(5, {3});
  const std::uint64_t with_effect = world.hash();
  world.restore(start);
  run_to(5);
  EXPECT_EQ(world.hash(), with_effect);
}

TEST_F(Effects, are_bounded_and_a_flood_stops_none_that_happened) {
  std::size_t started = 0;
  for (int tick = 1; tick <= 100; ++tick) {
    run_to(tick);
    for (int count = 0; count < 40; ++count) emit_effect(effect);
    const EffectChanges& changes = tracker.update(world, tick, local_players);
    started += changes.started.size();
    ASSERT_TRUE(changes.stopped.empty()) << tick;
    ASSERT_LE(recent_effects(world).size(), max_recent_effects);
  }
  EXPECT_EQ(started, 100 * max_like_effects_per_tick);
}

}  // namespace
}  // namespace tw
