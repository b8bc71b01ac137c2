#include <tickwork/timeline/compare.hpp>
#include <tickwork/timeline/sync_test.hpp>
#include <tickwork/timeline/watch.hpp>
#include <tickwork/timeline/writers.hpp>

#include "fixture.hpp"

namespace toy {
namespace {

class Desyncs : public Fixture {
protected:
  tw::Result<> play_under(tw::Stepper& stepper) {
    const auto session = play({.stepper = &stepper});
    tw::RandomInput input(content(), 1, 1);
    tw::Result<> stepped;
    while (stepped && session->tick() < 100) stepped = session->advance(input);
    reports = session->take_reports();
    return stepped;
  }

  static void expect_score_at(const tw::Divergence* found, std::int64_t tick) {
    ASSERT_NE(found, nullptr);
    EXPECT_EQ(found->tick, tick);
    ASSERT_EQ(found->fields.size(), 1);
    EXPECT_EQ(found->fields[0].values.path, "Range.score");
    EXPECT_EQ(found->fields[0].writer, "Gremlin#7 meddle");
  }

  tw::Diagnostics reports;
};

tw::GameplayStatic listed(int& value) {
  return {"counter", "gremlin.cpp", std::as_writable_bytes(std::span(&value, 1))};
}

TEST_F(Desyncs, a_sound_game_plays_the_same_under_either_sync_test) {
  const auto expected = run(*play(), 200);
  tw::RollbackTest rollback;
  tw::SaveTest saving(game);
  for (tw::SyncTest* test : std::initializer_list<tw::SyncTest*>{&rollback, &saving}) {
    EXPECT_EQ(run(*play({.stepper = test}), 200), expected);
    EXPECT_EQ(test->first_divergence(), nullptr);
  }
}

TEST_F(Desyncs, a_static_is_named_with_its_writer_and_the_field_that_it_reached) {
  int counter = 0;
  mischief = [&] {
    if (tw::current_tick() == 30 && counter++ == 0) range().score += 5;
  };
  tw::RollbackTest test({listed(counter)});
  const tw::Result<> outcome = play_under(test);
  ASSERT_EQ(code_of(outcome), "sync.static_changed");
  EXPECT_THAT(outcome.error().message,
              HasSubstr("'counter' in gremlin.cpp: 0 -> 1, written by Gremlin#7 meddle"));
  expect_score_at(test.first_divergence(), 30);
}

TEST_F(Desyncs, a_static_counter_is_caught_before_it_reaches_any_field) {
  int counter = 0;
  mischief = [&] { ++counter; };
  tw::RollbackTest test({listed(counter)});
  EXPECT_EQ(code_of(play_under(test)), "sync.static_changed");
  EXPECT_EQ(test.first_divergence()->tick, 1);
}

TEST_F(Desyncs, a_static_that_is_only_initialised_passes) {
  int table = 0;
  mischief = [&] { range().score += table = 3; };
  tw::RollbackTest test({listed(table)});
  EXPECT_EQ(code_of(play_under(test)), "success");
}

TEST_F(Desyncs, memory_that_was_never_set_is_pinned_to_its_tick_and_field) {
  mischief = [] {
    if (tw::current_tick() != 12) return;
    range().score = *static_cast<int*>(tw::world().memory().allocate(sizeof(int)));
  };
  tw::RollbackTest test;
  EXPECT_EQ(code_of(play_under(test)), "sync.differs");
  expect_score_at(test.first_divergence(), 12);
}

TEST_F(Desyncs, an_order_of_addresses_is_pinned_to_its_tick_and_field) {
  mischief = [] {
    if (tw::current_tick() != 44) return;
    const tw::Vector<int> first(50);
    const tw::Vector<int> second(50);
    range().score += std::less()(first.data(), second.data()) ? 1 : 2;
  };
  tw::RollbackTest test;
  EXPECT_EQ(code_of(play_under(test)), "sync.differs");
  expect_score_at(test.first_divergence(), 44);
}

struct Forgetful {
  int kept = 0;
  int forgotten = 0;
  TW_FIELDS(kept)
};

TEST_F(Desyncs, the_save_test_names_the_hook_that_reads_an_undeclared_member_once) {
  mischief = [] {
    if (++tw::shared<Forgetful>().forgotten % 25 == 0) ++range().score;
  };
  tw::SaveTest test(game);
  must(play_under(test));
  ASSERT_EQ(reports.size(), 1);
  EXPECT_THAT(reports[0].message, HasSubstr("Gremlin meddle did not continue exactly"));
  expect_score_at(test.first_divergence(), 25);
}

TEST_F(Desyncs, a_listing_of_statics_cannot_reach_outside_the_programs_data) {
  std::array<std::byte, 64> image{};
  const auto statics = tw::parse_statics(
      "10\t4\tcount\ta.cpp\n8\t4\tcode\ta.cpp\n3e\t4\tpast\ta.cpp\nnonsense\n20\t0\tnone\ta.cpp",
      image.data(), std::span(image).subspan(16));
  ASSERT_EQ(statics.size(), 1);
  EXPECT_EQ(statics[0].name, "count");
  EXPECT_EQ(statics[0].bytes.data(), &image[16]);
}

TEST_F(Desyncs, the_last_writer_is_found_among_thousands_of_nested_hooks) {
  mischief = [] {
    for (std::uint32_t id = 1; id <= 3000; ++id) {
      as_hook("Outer", id, "code", [id] {
        if (id == 17) range().score = 1;
        as_hook("Inner", id, "on_event", [id] { range().score += id == 1234 ? 1 : 0; });
        if (id == 2999) range().glow = 9;
      });
    }
  };
  const auto session = play({.rewind_ticks = 1});
  must(session->advance(tw::TickInput{}));
  const std::vector<std::string> paths{"Range.score", "Range.glow", "Range.x", "input"};
  EXPECT_THAT(must(session->writers_of(paths)),
              testing::ElementsAre("Inner#1234 on_event", "Outer#2999 code", "", "the engine"));
}

TEST_F(Desyncs, a_watch_tells_of_each_change_and_no_other_tick) {
  std::vector<std::string> expected;
  const auto plain = play();
  tw::RandomInput input(content(), 1, 1);
  for (int score = 0; plain->tick() < 100;) {
    must(plain->advance(input));
    const int now = plain->world().find_part<Range>()->score;
    if (now != score)
      expected.push_back(tw::concat({plain->tick(), " Range.score: ", score, " -> ", now}));
    score = now;
  }
  ASSERT_FALSE(expected.empty());

  std::vector<std::string> heard;
  tw::Watch watch(
      {"Range.score", "Range.scroe"}, [&](std::int64_t tick, const tw::WrittenField& change) {
        heard.push_back(tw::concat({tick, " ", to_string(change.values)}));
        EXPECT_THAT(change.writer,
                    testing::AllOf(testing::StartsWith("Shot#"), testing::EndsWith("fly")));
      });
  must(play_under(watch));
  EXPECT_EQ(heard, expected);
  const tw::Diagnostics unmatched = watch.unmatched_paths(plain->world());
  ASSERT_EQ(unmatched.size(), 1);
  EXPECT_THAT(unmatched[0].remedy, HasSubstr("'score'"));
}

TEST_F(Desyncs, two_replays_part_at_the_tick_where_one_was_played_differently) {
  record("a", 80);
  const auto session = play({.record_path = "b"});
  run(*session, 49);
  must(session->save("at_49"));
  tw::TickInput changed = must(tw::read_replay(files, "a")).input_of(50);
  changed.commands.emplace_back();
  must(session->advance(changed));
  must(session->save("at_50"));
  must(session->finish());

  for (const char* other : {"b", "at_50"}) {
    const tw::Comparison found = must(tw::compare_files(game, files, "a", other));
    ASSERT_TRUE(found.divergence);
    EXPECT_EQ(found.divergence->tick, 50);
    EXPECT_EQ(found.divergence->fields.at(0).values.path, "Range.score");
  }
  EXPECT_THAT(to_string(must(tw::compare_files(game, files, "a", "b"))),
              HasSubstr("by Hero#1 shoot"));
  EXPECT_TRUE(must(tw::compare_files(game, files, "at_49", "at_50")).divergence);
  EXPECT_FALSE(must(tw::compare_files(game, files, "at_49", "a")).divergence);
  EXPECT_FALSE(must(tw::compare_files(game, files, "a", "a")).divergence);
  record("short", 60);
  EXPECT_EQ(must(tw::compare_files(game, files, "a", "short")).divergence->tick, 61);
}

TEST_F(Desyncs, the_same_play_on_two_machines_parts_where_the_recorded_hashes_do) {
  record("here", 50);
  mischief = [] { range().score += tw::current_tick() == 33 ? 1 : 0; };
  record("there", 50);
  mischief = nullptr;
  const tw::Comparison found = must(tw::compare_files(game, files, "there", "here"));
  EXPECT_EQ(found.divergence->tick, 33);
  EXPECT_THAT(found.summary, HasSubstr("agrees with here"));
}

}  // namespace
}  // namespace toy
