#include "fixture.hpp"

namespace tiny {
namespace {

class Desyncs : public Matches {
protected:
  /// `every_time` is for a cause that is there whenever the tick runs.
  void alter_gold(Peer& peer, std::int64_t tick, bool every_time) {
    mischief = [&peer, tick, every_time](tw::World& world) {
      const tw::Session* session = peer.match->session();
      if (session == nullptr || &world != &session->world() || world.tick() != tick) return;
      const bool being_confirmed = session->last_tick() == tick;
      if (every_time || being_confirmed) world.part<Tally>().gold += 7;
    };
  }

  tw::Json report_of(Peer& peer) {
    return tw::parse_json(match.files().read(peer.match->desync().value().path, 1U << 20U).value(),
                          "")
        .value();
  }
};

TEST_F(Desyncs, every_peer_reports_the_tick_and_the_field_with_a_replay) {
  options.folder = "reports";
  gather(3, 600, {.rtt_ms = 300});
  for (Peer& peer : match.peers()) peer.player = std::make_unique<Fidget>();
  alter_gold(match[1], 500, true);
  ASSERT_TRUE(match.run_to_end(2000));
  for (Peer& peer : match.peers()) {
    ASSERT_EQ(code_of(peer), "net.desync");
    EXPECT_THAT(peer.match->outcome().error().message,
                testing::AllOf(HasSubstr("tick 500"), HasSubstr("Tally.gold: 0 -> 7")));
    const tw::Json report = report_of(peer);
    EXPECT_EQ(report.at("tick").as_int64(), 500);
    ASSERT_EQ(report.at("fields").size(), 1U);
    EXPECT_EQ(report.at("fields").items()[0].at("path"), "Tally.gold");
    EXPECT_GE(tw::read_replay(match.files(), report.at("replay").as_string()).value().last_tick(),
              500);
  }
  EXPECT_EQ(match[1].match->desync()->divergence.fields.at(0).writer, "Gremlin#7 meddle");
}

TEST_F(Desyncs, a_change_that_does_not_happen_again_is_still_named) {
  gather(2, 200, {.rtt_ms = 100});
  alter_gold(match[0], 70, false);
  ASSERT_TRUE(match.run_to_end(1000));
  for (Peer& peer : match.peers()) {
    const tw::Json report = report_of(peer);
    EXPECT_EQ(report.at("tick").as_int64(), 70);
    EXPECT_EQ(report.at("fields_tick").as_int64(), 90);
    EXPECT_EQ(report.at("fields").items()[0].at("path"), "Tally.gold");
  }
}

TEST_F(Desyncs, one_in_the_last_tick_is_not_missed) {
  gather(2, 50, bad_link);
  alter_gold(match[1], 50, true);
  ASSERT_TRUE(match.run_to_end(1000));
  for (Peer& peer : match.peers()) {
    ASSERT_EQ(code_of(peer), "net.desync");
    EXPECT_THAT(peer.match->outcome().error().message, HasSubstr("Tally.gold"));
  }
}

TEST_F(Desyncs, that_of_a_spectator_does_not_end_the_match) {
  gather(2, 150);
  options.spectate = true;
  Peer& spectator = match.add(options);
  alter_gold(spectator, 40, true);
  ASSERT_TRUE(match.run_to_end(1000));
  ASSERT_EQ(code_of(spectator), "net.desync");
  EXPECT_EQ(report_of(spectator).at("tick").as_int64(), 40);
  EXPECT_THAT(news_of(match[0]), HasSubstr("Tally.gold"));
  mischief = nullptr;
  spectator.crash();
  expect_agreement();
}

}  // namespace
}  // namespace tiny
