#include <vector>

#include <gtest/gtest.h>

#include <tickwork/timeline/random_input.hpp>
#include <tickwork/timeline/sync_test.hpp>

#include "bot.hpp"
#include "keys.hpp"
#include "play.hpp"

namespace arena {
namespace {

constexpr int long_run_ticks = 10'000;

std::vector<std::uint64_t> hashes_of_random_play(const tw::SessionOptions& options, int players) {
  Play play(options);
  tw::RandomInput input(content(), options.seed, players);
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < long_run_ticks; ++tick) {
    play.run(input, 1);
    hashes.push_back(play.world().hash());
  }
  return hashes;
}

TEST(Determinism, random_play_gives_the_same_hashes_again_and_passes_the_sync_test) {
  tw::RollbackTest sync_test;
  EXPECT_TRUE(hashes_of_random_play({.seed = 1}, 2) ==
              hashes_of_random_play({.seed = 1, .stepper = &sync_test}, 2));
}

TEST(Determinism, random_play_fights_loses_and_restarts_without_touching_the_heap) {
  Play play({.seed = 2, .heap_policy = tw::HeapPolicy::count});
  tw::RandomInput input(content(), 2, 1);
  int restarts = 0;
  int most_kills = 0;
  for (int tick = 0; tick < long_run_ticks; ++tick) {
    const Screen before = play.match().screen;
    play.run(input, 1);
    if (before == Screen::defeat && play.match().screen == Screen::battle) ++restarts;
    most_kills = std::max(most_kills, play.match().score.kills);
  }
  EXPECT_EQ(play.world().heap_allocation_count(), 0U);
  EXPECT_GE(restarts, 1);
  EXPECT_GE(most_kills, 10);
}

TEST(Determinism, a_load_at_any_point_of_a_whole_game_changes_nothing) {
  Play straight({.seed = 3});
  Bot straight_bot(content(), 1, 4);
  std::vector<std::uint64_t> hashes;
  straight.run_until(straight_bot, [&] {
    hashes.push_back(straight.world().hash());
    return straight.match().screen == Screen::victory;
  });

  Play reloading({.seed = 3});
  Bot reloading_bot(content(), 1, 4);
  for (std::size_t tick = 0; tick < hashes.size(); ++tick) {
    if (tick % 67 == 0) {
      ASSERT_TRUE(reloading.session().save("game.twsave"));
      ASSERT_TRUE(reloading.session().load("game.twsave"));
    }
    ASSERT_EQ(reloading.world().hash(), hashes[tick]) << "tick " << tick;
    reloading.run(reloading_bot, 1);
  }
}

TEST(Determinism, menus_and_defeat_pass_the_save_sync_test) {
  tw::SaveTest save_test(arena_game());
  Play play({.seed = 4, .stepper = &save_test});
  play.tap("confirm");
  play.tap("pause");
  play.tap("pause");
  play.wait_until([&] { return play.match().screen == Screen::defeat; });
  play.wait(90);
  play.tap("fire");
  EXPECT_EQ(play.match().screen, Screen::battle);
}

}  // namespace
}  // namespace arena
