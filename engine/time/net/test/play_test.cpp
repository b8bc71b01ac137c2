#include "fixture.hpp"

namespace tiny {
namespace {

TEST_F(Matches, eight_players_on_a_bad_link_agree_and_each_plays_differently) {
  gather(8, 100, bad_link);
  expect_agreement();
  const tw::TickInput input = replay_of(match[0]).input_of(90);
  EXPECT_NE(input.players[0], input.players[7]);
  EXPECT_GT(match[3].status().rollbacks, 10);
  EXPECT_LE(match[3].status().longest_rollback_ticks, options.network.rollback_ticks);
}

TEST_F(Matches, a_peer_that_waits_for_one_player_still_rolls_back_for_another) {
  for (const bool relay : {true, false}) {
    tw::SimulatedMatch three(game(), 1, {.rtt_ms = 40});
    options.players = 3;
    options.network.relay = relay;
    options.network.timeout_seconds = 10;
    for (int seat = 0; seat < 3; ++seat) three.add(options).player = std::make_unique<Fidget>();
    three.run_until([&] { return three[0].status().confirmed_tick > 30; }, 200);
    Peer& waiter = three[1];
    three[2].frozen = true;
    three[0].frozen = true;
    ASSERT_TRUE(three.run_until([&] { return waiter.status().stalled_seconds > 0.2; }, 200));
    const tw::MatchStatus before = waiter.status();
    const std::uint64_t guessed_hash = world_of(waiter).hash();

    three[0].frozen = false;
    three.run_until([] { return false; }, 60);
    EXPECT_GT(waiter.status().stalled_seconds, 0);
    EXPECT_LT(waiter.status().confirmed_tick, before.confirmed_tick + 5);
    EXPECT_GT(waiter.status().rollbacks, before.rollbacks);
    EXPECT_NE(world_of(waiter).hash(), guessed_hash);
    EXPECT_EQ(world_of(waiter).hash(), world_of(three[0]).hash());
  }
}

TEST_F(Matches, input_that_changes_every_tick_over_300_ms_is_no_desync) {
  gather(2, 400, {.rtt_ms = 300});
  for (Peer& peer : match.peers()) peer.player = std::make_unique<Fidget>();
  expect_agreement();
  EXPECT_GT(match[1].status().rollbacks, 300);
  EXPECT_EQ(replay_of(match[0]).input_of(400).players[1].pointer_x, 400);
}

TEST_F(Matches, lock_step_never_guesses_and_its_delay_follows_the_link) {
  options.network.mode = tw::NetMode::lockstep;
  gather(3, 900, {.rtt_ms = 200});
  run_to_tick(200);
  const tw::MatchStatus settled = match[1].status();
  EXPECT_THAT(settled.input_delay_ticks, testing::AllOf(testing::Ge(12), testing::Le(18)));
  run_to_tick(300);
  EXPECT_EQ(match[1].status().waiting_frames, settled.waiting_frames);
  EXPECT_EQ(world_of(match[1]).tick(), match[1].status().confirmed_tick);
  match.network().set_conditions({.rtt_ms = 10});
  expect_agreement();
  EXPECT_LE(match[1].status().input_delay_ticks, 7);
  EXPECT_EQ(match[1].status().rollbacks, 0);
}

TEST_F(Matches, input_delay_that_covers_the_link_leaves_nothing_to_correct) {
  gather(2, 300, {.rtt_ms = 60});
  for (Peer& peer : match.peers()) peer.player = std::make_unique<Fidget>();
  run_to_tick(100);
  EXPECT_GT(match[0].status().rollbacks, 50);
  for (Peer& peer : match.peers()) peer.match->set_input_delay(8);
  run_to_tick(130);
  const std::int64_t rollbacks = match[0].status().rollbacks;
  expect_agreement();
  EXPECT_EQ(match[0].status().rollbacks, rollbacks);
}

TEST_F(Matches, a_peer_that_fell_behind_is_soon_level_again) {
  gather(3, 500, {.rtt_ms = 100});
  run_to_tick(60);
  match[2].frozen = true;
  run(35);
  match[2].frozen = false;
  run(200);
  for (Peer& peer : match.peers()) {
    EXPECT_LE(std::abs(world_of(peer).tick() - world_of(match[0]).tick()), 2);
  }
  const std::int64_t tick = world_of(match[0]).tick();
  run(120);
  EXPECT_NEAR(static_cast<double>(world_of(match[0]).tick() - tick), 120, 1);
}

TEST_F(Matches, guests_that_cannot_reach_each_other_play_through_the_host) {
  gather(4, 200, {.rtt_ms = 100});
  match.network().set_parted("1", "2", true);
  run_to_tick(100);
  EXPECT_EQ(match[1].status().direct_links, 1);
  EXPECT_EQ(match[3].status().direct_links, 2);
  expect_agreement();
}

TEST_F(Matches, a_relay_with_no_seat_is_all_that_its_guests_talk_to) {
  options.spectate = true;
  options.network.relay = true;
  gather(2, 150, bad_link);
  expect_agreement();
  EXPECT_EQ(match.network().bytes_sent("1", "2"), 0U);
  EXPECT_EQ(world_of(match[0]).find_part<Tally>()->present, 2);
}

TEST_F(Matches, each_command_runs_once_however_long_it_is) {
  struct Talker final : tw::MatchPlayer {
    int ticks = 0;
    tw::SeatInput take_input(const tw::World& /*world*/, int /*seat*/) override {
      tw::SeatInput input{.controls = {.present = true}};
      if (++ticks <= 20) input.commands.emplace_back(ticks % 10 == 0 ? 20'000 : 10);
      if (ticks == 30) input.commands.emplace_back(40'000);
      return input;
    }
  };
  gather(3, 150, bad_link);
  for (Peer& peer : match.peers()) peer.player = std::make_unique<Talker>();
  expect_agreement();
  EXPECT_EQ(world_of(match[1]).find_part<Tally>()->commands, 60);
  EXPECT_THAT(news_of(match[1]), HasSubstr("a command of 40000 bytes was dropped"));
}

TEST_F(Matches, a_fault_counts_only_with_the_true_input) {
  gather(2, 120, {.rtt_ms = 100});
  for (Peer& peer : match.peers()) peer.player = std::make_unique<Fidget>();
  mischief = [](tw::World& world) {
    const bool guessed = world.input().players[1].pointer_x != world.tick();
    TW_ASSERT(world.tick() != 50 || !guessed);
    TW_ASSERT(world.tick() != 100 || guessed, "the true fault");
  };
  ASSERT_TRUE(match.run_to_end(1000));
  for (Peer& peer : match.peers()) {
    EXPECT_THAT(peer.match->outcome().error().message, HasSubstr("the true fault"));
    EXPECT_EQ(replay_of(peer).last_tick(), 100);
  }
}

TEST(Storms, no_match_desyncs_or_hangs) {
  StormTotals totals;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    EXPECT_EQ(play_stormy_match(seed, totals), "") << "seed " << seed;
  }
  EXPECT_GT(totals.drops, 0);
  EXPECT_GT(totals.late_joins, 0);
}

}  // namespace
}  // namespace tiny
