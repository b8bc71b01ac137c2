#include <gtest/gtest.h>

#include <tickwork/net/simulated_match.hpp>

#include "referee.hpp"
#include "table.hpp"

namespace skirmish {
namespace {

TEST(Crowds, four_play_in_lock_step_each_with_a_side_of_their_own) {
  tw::SimulatedMatch net(game(), 1, {.rtt_ms = 150, .jitter_ms = 30, .loss_percent = 10});
  for (int seat = 0; seat < 4; ++seat) {
    net.add({.network = game().content->settings.network, .players = 4, .ticks = 300});
  }
  ASSERT_TRUE(net.run_to_end(2000));
  const tw::World& hosts = net[0].match->session()->world();
  for (const tw::SimulatedMatch::Peer& peer : net.peers()) {
    ASSERT_TRUE(peer.match->outcome()) << to_string(peer.match->outcome().error());
    EXPECT_EQ(peer.status().rollbacks, 0);
    EXPECT_EQ(peer.match->session()->world().hash(), hosts.hash());
  }
  const Match& model = **tw::find_model<Match>(hosts);
  ASSERT_EQ(model.sides.size(), 4U);
  for (const Side& side : model.sides) EXPECT_NE(*side.gold, 150);
}

TEST(Crowds, the_computer_plays_only_for_those_who_are_not_there) {
  Table table("scenes/crossroads");
  tw::TickInput input;
  input.players[0].present = input.players[2].present = true;
  for (int tick = 0; tick < 15 * ticks_per_second; ++tick) table.step(input);
  for (int side = 0; side < max_sides; ++side) {
    EXPECT_EQ(table.side(side).score.gathered > 0, side % 2 == 1) << side;
  }
}

TEST(Crowds, the_last_side_with_a_keep_wins) {
  Table table("scenes/crossroads");
  table.step();
  for (const int side : {0, 3, 1}) {
    EXPECT_EQ(table.model().phase, Phase::playing);
    table.stage([&] { pieces_of(side, Kind::keep).front().get(keys::health) = 0; });
    table.step();
  }
  EXPECT_EQ(table.model().phase, Phase::over);
  EXPECT_EQ(table.model().winner, 2);
}

}  // namespace
}  // namespace skirmish
