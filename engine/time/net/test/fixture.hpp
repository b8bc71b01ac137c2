#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/stormy_match.hpp"

namespace tiny {

using testing::HasSubstr;
using Peer = tw::SimulatedMatch::Peer;

inline constexpr tw::LinkConditions bad_link{.rtt_ms = 150,
                                             .jitter_ms = 30,
                                             .loss_percent = 10,
                                             .duplicate_percent = 5,
                                             .reorder_percent = 5};

/// Gives input that is different in every tick, so that every guess is wrong.
class Fidget final : public tw::MatchPlayer {
public:
  tw::SeatInput take_input(const tw::World& /*world*/, int /*seat*/) override {
    return {.controls = {.present = true, .pointer_x = ++count_}};
  }

private:
  std::int16_t count_ = 0;
};

class Matches : public testing::Test {
protected:
  Matches() { options.network.timeout_seconds = 2; }
  ~Matches() override { mischief = nullptr; }

  void gather(int players, std::int64_t ticks, const tw::LinkConditions& conditions = {}) {
    options.players = players;
    options.ticks = ticks;
    match.network().set_conditions(conditions);
    for (int seat = options.spectate ? -1 : 0; seat < players; ++seat) {
      match.add(options);
      options.spectate = false;
    }
  }
  void run(int frames) {
    match.run_until([] { return false; }, frames);
  }
  void run_to_tick(std::int64_t tick) {
    ASSERT_TRUE(match.run_until([&] { return match[0].status().confirmed_tick >= tick; }, 3000));
  }

  static const tw::Replay& replay_of(Peer& peer) { return peer.match->session()->recording(); }
  static const tw::World& world_of(Peer& peer) { return peer.match->session()->world(); }
  static std::string code_of(Peer& peer) {
    return peer.match->outcome() ? "success" : peer.match->outcome().error().code;
  }
  static std::string news_of(Peer& peer) {
    std::string news;
    for (const tw::Diagnostic& note : peer.match->take_reports()) news += note.message + '\n';
    return news;
  }
  /// The ticks in which the seat came or went.
  static std::vector<std::int64_t> changes_of(const tw::Replay& replay, std::size_t seat) {
    std::vector<std::int64_t> ticks;
    for (std::int64_t tick = replay.start.tick + 1; tick <= replay.last_tick(); ++tick) {
      const bool was_present = ticks.size() % 2 == 1;
      if (replay.input_of(tick).players[seat].present != was_present) ticks.push_back(tick);
    }
    return ticks;
  }

  /// All that have not crashed end on the last tick, with the hash of their own replay played
  /// alone.
  void expect_agreement() {
    ASSERT_TRUE(match.run_to_end(5000));
    for (Peer& peer : match.peers()) {
      if (peer.match == nullptr) continue;
      SCOPED_TRACE(peer.name);
      ASSERT_TRUE(peer.match->outcome()) << to_string(peer.match->outcome().error());
      EXPECT_EQ(world_of(peer).tick(), options.ticks);
      const auto replay = tw::decode_replay(tw::encode_replay(replay_of(peer)), "");
      const auto offline = tw::Session::replay(game(), match.files(), replay.value());
      ASSERT_TRUE(offline && (*offline)->seek(tw::all_ticks));
      EXPECT_EQ(world_of(peer).hash(), (*offline)->world().hash());
      EXPECT_EQ(world_of(peer).hash(), world_of(match[0]).hash());
    }
  }

  tw::MatchOptions options;
  tw::SimulatedMatch match{game(), 1, {}};
};

}  // namespace tiny
