#include "fixture.hpp"

namespace tiny {
namespace {

using testing::ElementsAre;

TEST_F(Matches, a_dropped_player_leaves_on_one_tick_though_peers_had_different_amounts) {
  gather(3, 200);
  match[2].player = std::make_unique<Fidget>();
  const auto has_given = [&](std::int64_t tick) {
    return match.run_until(
        [&] {
          return match[2].match->session() != nullptr && world_of(match[2]).tick() + 2 >= tick;
        },
        500);
  };
  ASSERT_TRUE(has_given(97));
  match.network().set_parted("0", "2", true);
  ASSERT_TRUE(has_given(100));
  match[2].crash();
  run(30);
  const auto last_pointer = [](Peer& peer) {
    return world_of(peer).to_json().at("input").items()[2].at("pointer_x").as_int64();
  };
  EXPECT_EQ(last_pointer(match[0]), 97);
  EXPECT_EQ(last_pointer(match[1]), 100);

  expect_agreement();
  for (const std::size_t index : {0U, 1U}) {
    EXPECT_THAT(changes_of(replay_of(match[index]), 2), ElementsAre(1, 98));
    EXPECT_THAT(news_of(match[index]), HasSubstr("player 3 leaves in tick 98"));
  }
}

TEST_F(Matches, a_peer_that_drops_in_the_lobby_frees_its_seat) {
  options.players = 3;
  options.ticks = 50;
  match.add(options);
  Peer& first = match.add(options);
  run(20);
  EXPECT_EQ(first.status().phase, tw::MatchPhase::waiting);
  EXPECT_EQ(first.status().players, 2);
  first.crash();
  run(150);
  EXPECT_EQ(match[0].status().players, 1);
  match.add(options);
  match.add(options);
  expect_agreement();
}

TEST_F(Matches, a_peer_that_drops_between_the_start_and_its_first_tick_is_never_present) {
  gather(3, 50, {.rtt_ms = 100});
  ASSERT_TRUE(match.run_until([&] { return match[0].match->session() != nullptr; }, 100));
  match[2].crash();
  expect_agreement();
  EXPECT_THAT(changes_of(replay_of(match[1]), 2), ElementsAre());
  EXPECT_THAT(changes_of(replay_of(match[1]), 1), ElementsAre(1));
}

TEST_F(Matches, a_host_that_never_answers_is_a_time_out_with_a_reason) {
  gather(2, 50);
  match[0].frozen = true;
  run(130);
  EXPECT_EQ(code_of(match[1]), "net.no_answer");
  EXPECT_THAT(match[1].match->outcome().error().message, HasSubstr("did not answer in 2 seconds"));
}

TEST_F(Matches, a_guest_that_loses_its_host_says_so_and_keeps_its_replay) {
  gather(2, 500);
  run_to_tick(60);
  match[0].crash();
  ASSERT_TRUE(match.run_to_end(300));
  EXPECT_THAT(match[1].match->outcome().error().message, HasSubstr("lost the host after tick"));
  EXPECT_EQ(replay_of(match[1]).final_hash, world_of(match[1]).hash());
}

TEST_F(Matches, a_host_that_leaves_ends_the_match_on_one_tick) {
  gather(3, 500, bad_link);
  run_to_tick(60);
  match[0].match->leave();
  ASSERT_TRUE(match.run_to_end(300));
  options.ticks = world_of(match[0]).tick();
  EXPECT_LT(options.ticks, 100);
  expect_agreement();
}

TEST_F(Matches, a_late_player_and_a_spectator_catch_up_by_replay) {
  gather(2, 450, bad_link);
  run_to_tick(150);
  Peer& late = match.add(options);
  options.spectate = true;
  Peer& spectator = match.add(options);
  expect_agreement();
  EXPECT_EQ(late.status().seat, 2);
  EXPECT_FALSE(spectator.status().seat);
  EXPECT_THAT(changes_of(replay_of(spectator), 2), ElementsAre(testing::Gt(150)));
  EXPECT_EQ(world_of(spectator).find_part<Tally>()->present, 3);
  EXPECT_EQ(replay_of(late).start.tick, 0);
}

TEST_F(Matches, a_long_match_is_joined_by_a_save_that_everyone_reloads_on_one_tick) {
  options.longest_catch_up_seconds = 1;
  options.record_by_default = true;
  gather(2, 400, bad_link);
  run_to_tick(100);
  match.add(options);
  expect_agreement();
  const std::int64_t tick = replay_of(match[0]).start.tick;
  EXPECT_GT(tick, 100);
  for (Peer& peer : match.peers()) EXPECT_EQ(replay_of(peer).start.tick, tick);
  EXPECT_EQ(world_of(match[2]).find_part<Tally>()->present, 3);
  const auto earlier =
      tw::read_replay(match.files(), tw::concat({"match-player2.to-", tick, ".twreplay"}));
  EXPECT_EQ(earlier.value().last_tick(), tick);
  EXPECT_EQ(tw::read_replay(match.files(), "match-player2.twreplay").value().last_tick(), 400);
}

TEST_F(Matches, a_player_who_is_cut_off_comes_back_to_the_same_seat) {
  gather(3, 400, {.rtt_ms = 50});
  run_to_tick(50);
  match.network().set_isolated("1", true);
  run(150);
  EXPECT_EQ(match[1].status().phase, tw::MatchPhase::reconnecting);
  match.network().set_isolated("1", false);
  expect_agreement();
  EXPECT_THAT(changes_of(replay_of(match[2]), 1), testing::SizeIs(3));
}

TEST_F(Matches, a_match_that_is_closed_or_full_says_so) {
  options.network.max_spectators = 0;
  options.network.late_join = tw::LateJoin::off;
  options.players = 2;
  match.add(options);
  Peer& spectator = match.add({.spectate = true});
  match.add(options);
  run(30);
  Peer& late = match.add(options);
  run(30);
  EXPECT_EQ(code_of(spectator), "net.full");
  EXPECT_EQ(code_of(late), "net.begun");
}

}  // namespace
}  // namespace tiny
