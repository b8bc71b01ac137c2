#include <gtest/gtest.h>

#include <tickwork/net/simulated_match.hpp>

#include "bot.hpp"
#include "lobby.hpp"
#include "play.hpp"

namespace arena {
namespace {

/// Touches nothing but what a test presses.
struct Thumb final : tw::MatchPlayer {
  tw::SeatInput take_input(const tw::World& /*world*/, int /*seat*/) override {
    return {.controls = {.present = true, .pressed = std::exchange(pressed, 0)}};
  }
  std::uint32_t pressed = 0;
};

class Online : public testing::Test {
protected:
  Online() {
    for (int seat = 0; seat < 2; ++seat) {
      net.add({.network = {.timeout_seconds = 1}}).player = std::make_unique<Thumb>();
    }
    EXPECT_TRUE(net.run_until([&] { return net[1].status().confirmed_tick > 0; }, 600));
  }

  void run(int frames) {
    net.run_until([] { return false; }, frames);
  }
  void press_fire(std::size_t seat) {
    static_cast<Thumb&>(*net[seat].player).pressed = button(content(), "fire");
    run(15);
  }
  const Match& seen_by(std::size_t seat) {
    return *net[seat].match->session()->world().find_part<Match>();
  }
  bool both_see(Screen screen) {
    return seen_by(0).screen == screen && seen_by(1).screen == screen;
  }

  tw::SimulatedMatch net{arena_game(), 1, {.rtt_ms = 80, .jitter_ms = 10, .loss_percent = 5}};
};

TEST_F(Online, two_players_go_from_the_lobby_to_a_battle_and_to_a_rematch) {
  for (const std::size_t seat : {0U, 1U, 0U}) press_fire(seat);
  EXPECT_TRUE(both_see(Screen::title));
  press_fire(1);
  ASSERT_TRUE(both_see(Screen::battle));
  EXPECT_EQ(seen_by(1).player_count(), 2);

  ASSERT_TRUE(net.run_until([&] { return both_see(Screen::defeat); }, 10'000));
  run(60);
  press_fire(1);
  EXPECT_TRUE(both_see(Screen::defeat));
  press_fire(0);
  ASSERT_TRUE(both_see(Screen::battle));
  EXPECT_LT(seen_by(1).battle_ticks, 30);
  EXPECT_TRUE(seen_by(1).seat(0).hero != tw::Entity{} && seen_by(1).seat(1).hero != tw::Entity{});

  net[0].match->leave();
  ASSERT_TRUE(net.run_to_end(300));
  EXPECT_TRUE(net[0].match->outcome() && net[1].match->outcome());
  EXPECT_EQ(net[0].match->session()->world().hash(), net[1].match->session()->world().hash());
}

TEST_F(Online, the_lobby_does_not_wait_for_one_who_has_dropped) {
  for (const std::size_t seat : {0U, 1U, 0U}) press_fire(seat);
  net[1].crash();
  run(100);
  EXPECT_EQ(seen_by(0).screen, Screen::battle);
  EXPECT_EQ(seen_by(0).player_count(), 1);
}

}  // namespace
}  // namespace arena
