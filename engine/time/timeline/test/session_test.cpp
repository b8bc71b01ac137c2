#include <random>

#include <tickwork/timeline/shrink.hpp>

#include "fixture.hpp"
#include "snapshot_delta.hpp"

namespace toy {
namespace {

using Sessions = Fixture;

/// Makes a world large, and changes a twentieth of it in each tick.
struct Ballast {
  tw::Vector<std::int64_t> words = tw::Vector<std::int64_t>(4096);
  TW_FIELDS(words)
};

void churn_ballast() {
  auto& words = tw::shared<Ballast>().words;
  const auto first = static_cast<std::size_t>(tw::current_tick() % 20);
  for (std::size_t index = first; index < words.size(); index += 20) ++words[index];
}

TEST_F(Sessions, a_replay_gives_every_recorded_hash) {
  const auto hashes = record("run.twreplay", 300);
  const auto session = replay("run.twreplay");
  ASSERT_EQ(session->last_tick(), 300);
  for (int tick = 0; tick <= 300; ++tick) {
    must(session->seek(tick));
    ASSERT_EQ(session->world().hash(), hashes[tick]) << tick;
  }
  EXPECT_TRUE(session->take_reports().empty());
}

TEST_F(Sessions, a_difference_that_lasts_one_tick_stops_a_replay_at_that_tick) {
  record("run.twreplay", 100);
  mischief = [] {
    range().score += tw::current_tick() == 40 ? 1 : tw::current_tick() == 41 ? -1 : 0;
  };
  const auto session = replay("run.twreplay", {.rewind_ticks = tw::all_ticks});
  const tw::Result<> played = session->seek(100);
  ASSERT_EQ(code_of(played), "replay.desync");
  EXPECT_THAT(played.error().message, HasSubstr("tick 40 "));
  EXPECT_EQ(code_of(session->seek(39)), "success");
}

TEST_F(Sessions, a_replay_that_is_run_again_is_what_the_changed_game_would_have_recorded) {
  const auto before = record("before.twreplay", 100);
  const auto session = replay("before.twreplay", {.rewind_ticks = tw::all_ticks});
  must(session->seek(60));
  mischief = [] { ++range().score; };
  const auto after = record("after.twreplay", 100);
  ASSERT_NE(after[60], before[60]);

  must(session->rerun(60));
  EXPECT_EQ(session->world().hash(), after[60]);
  for (const int tick : {100, 20, 0}) {
    must(session->seek(tick));
    EXPECT_EQ(session->world().hash(), after[tick]) << tick;
  }
}

TEST_F(Sessions, seeking_anywhere_gives_the_state_of_that_tick_within_a_small_budget) {
  mischief = churn_ballast;
  const auto hashes = record("run.twreplay", 2000);
  constexpr std::size_t budget_bytes = std::size_t{600} << 10U;
  const auto session = replay(
      "run.twreplay", {.rewind_ticks = tw::all_ticks, .keyframe_budget_bytes = budget_bytes});
  std::mt19937 random(7);
  for (int jump = 0; jump < 100; ++jump) {
    const auto near = static_cast<std::int64_t>(random() % 20) - 15;
    must(session->seek(jump % 2 == 0 ? static_cast<std::int64_t>(random() % 2001)
                                     : session->tick() + near));
    ASSERT_EQ(session->world().hash(), hashes[session->tick()]) << jump;
    ASSERT_LE(session->keyframe_bytes(), budget_bytes);
  }
}

TEST_F(Sessions, rewinding_tick_by_tick_repeats_only_a_few_ticks_for_each) {
  const auto session = play({.rewind_ticks = 10'000});
  const auto hashes = run(*session, 3000);
  ticks_simulated = 0;
  for (int tick = 2999; tick >= 0; --tick) {
    must(session->seek(tick));
    ASSERT_EQ(session->world().hash(), hashes[tick]);
  }
  EXPECT_LE(ticks_simulated, 3 * 3000);
}

TEST_F(Sessions, rewinding_stops_at_the_window_and_older_keyframes_are_freed) {
  mischief = churn_ballast;
  const auto session = play({.rewind_ticks = 100});
  run(*session, 300);
  const std::size_t early_bytes = session->keyframe_bytes();
  run(*session, 1700);
  EXPECT_LT(session->keyframe_bytes(), 2 * early_bytes);
  must(session->seek(0));
  EXPECT_EQ(session->tick(), 1900);
}

TEST_F(Sessions, the_recording_keeps_only_the_timeline_that_survived) {
  const auto session = play({.record_path = "run.twreplay", .rewind_ticks = 1000});
  std::vector<std::uint64_t> survivors = run(*session, 50);
  std::mt19937 random(3);
  for (int round = 0; round < 30; ++round) {
    for (auto left = random() % 45; left > 0; --left) must(session->seek(session->tick() - 1));
    survivors.resize(session->tick());
    const auto hashes = run(*session, 1 + static_cast<int>(random() % 60), random());
    survivors.insert(survivors.end(), hashes.begin(), hashes.end());
  }
  files.put("killed.twreplay", bytes_at("run.twreplay"));
  must(session->finish());
  EXPECT_LT(bytes_at("run.twreplay").size(), bytes_at("killed.twreplay").size() / 2);
  for (const char* path : {"run.twreplay", "killed.twreplay"}) {
    const auto again = replay(path);
    ASSERT_EQ(again->last_tick() + 1, std::ssize(survivors));
    for (std::int64_t tick = 0; tick <= again->last_tick(); ++tick) {
      must(again->seek(tick));
      ASSERT_EQ(again->world().hash(), survivors[tick]);
    }
  }
}

TEST_F(Sessions, finishing_in_the_middle_of_a_rewind_ends_the_recording_there) {
  const auto session = play({.record_path = "run.twreplay", .rewind_ticks = 1000});
  const auto hashes = run(*session, 50);
  must(session->seek(20));
  must(session->finish());
  const tw::Replay kept = must(tw::read_replay(files, "run.twreplay"));
  EXPECT_EQ(kept.last_tick(), 20);
  EXPECT_EQ(kept.final_hash, hashes[20]);
}

TEST_F(Sessions, a_faulting_ticks_input_is_on_disk_before_the_tick_runs) {
  std::string on_disk;
  mischief = [&] {
    if (!tw::controls(0).held("quit")) return;
    on_disk = bytes_at("run.twreplay");
    TW_ASSERT(tw::current_tick() < 0, "boom");
  };
  const auto session = play({.record_path = "run.twreplay", .rewind_ticks = 100});
  run(*session, 20);
  ASSERT_EQ(code_of(session->advance({.players = {{{.present = true, .held = 4}}}})), "assertion");
  EXPECT_EQ(code_of(session->save("broken.twsave")), "session.broken");
  files.put("crashed.twreplay", on_disk);

  const auto again = replay("crashed.twreplay");
  EXPECT_EQ(again->take_reports().at(0).code, "replay.cut_off");
  EXPECT_THAT(again->seek(21).error().message, HasSubstr("tick 21, in Gremlin#7"));

  must(session->seek(20));
  run(*session, 5);
  must(session->finish());
  EXPECT_EQ(code_of(replay("run.twreplay")->seek(25)), "success");
}

TEST_F(Sessions, old_input_that_now_faults_is_recorded_again_up_to_the_fault) {
  record("old", 50);
  mischief = [] { TW_ASSERT(tw::current_tick() != 10); };
  const auto failing = replay("old", {.record_path = "new", .check_hashes = false});
  ASSERT_EQ(code_of(failing->seek(50)), "assertion");
  must(failing->finish());

  mischief = nullptr;
  const auto mended = replay("new");
  must(mended->seek(50));
  EXPECT_EQ(mended->tick(), 10);
  EXPECT_EQ(mended->take_reports().at(0).code, "replay.fault_gone");
}

TEST_F(Sessions, play_from_a_save_makes_a_replay_that_needs_no_other_file) {
  const auto session = play({.seed = 9, .record_path = "run.twreplay", .rewind_ticks = 100});
  run(*session, 70);
  must(session->save("slot.twsave"));
  run(*session, 30);
  must(session->load("slot.twsave"));
  EXPECT_EQ(session->oldest_tick(), 70);
  const auto hashes = run(*session, 40);
  must(session->finish());
  must(files.remove("slot.twsave"));

  const auto again = replay("run.twreplay");
  EXPECT_EQ(again->tick(), 70);
  must(again->seek(110));
  EXPECT_EQ(again->world().hash(), hashes.back());
}

TEST_F(Sessions, a_disk_that_fails_while_recording_costs_a_warning_and_nothing_else) {
  const auto session = play({.record_path = "run.twreplay"});
  files.fail_operation(10);
  const auto hashes = run(*session, 50);
  EXPECT_EQ(session->take_reports().at(0).severity, tw::Severity::warning);
  EXPECT_EQ(code_of(replay("run.twreplay")->seek(50)), "success");
  must(session->finish());
  EXPECT_EQ(must(tw::read_replay(files, "run.twreplay")).final_hash, hashes.back());
}

TEST_F(Sessions, a_report_is_heard_once_however_often_its_tick_is_repeated) {
  mischief = [] { tw::world().report(tw::Severity::warning, "toy.moan", {"ow"}); };
  const auto session = play({.rewind_ticks = 100});
  run(*session, 10);
  must(session->seek(5));
  must(session->seek(10));
  EXPECT_EQ(session->take_reports().size(), 10);
}

TEST(SnapshotDelta, gives_back_a_target_of_any_size) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::byte> base(random() % 700);
    for (std::byte& byte : base) byte = static_cast<std::byte>(random());
    std::vector<std::byte> target = base;
    target.resize(1 + (random() % 700));
    for (int change = 0; change < 20; ++change) {
      target[random() % target.size()] = static_cast<std::byte>(random() % 2);
    }
    std::vector<std::uint32_t> delta;
    tw::make_delta(base, target, delta);
    std::vector<std::byte> rebuilt(target.size(), std::byte{0xee});
    tw::apply_delta(base, delta, rebuilt);
    ASSERT_EQ(rebuilt, target);
  }
}

TEST(Shrinking, leaves_only_the_input_that_the_failure_needs) {
  const tw::World world;
  tw::RandomInput source(content(), 5, 2);
  std::vector<tw::TickInput> inputs(2000);
  for (tw::TickInput& input : inputs) input = source.next(world).input;
  const auto third_hold = [](std::span<const tw::TickInput> played) -> std::optional<std::int64_t> {
    int count = 0;
    for (std::int64_t index = 0; index < std::ssize(played); ++index) {
      if ((played[index].players[0].held & 3U) != 0 && ++count == 3) return index + 1;
    }
    return std::nullopt;
  };
  const tw::TickInput only_fire{.players = {{{.present = true, .held = 1}}}};
  EXPECT_EQ(tw::shrink_inputs(inputs, {.fails_after = third_hold}), std::vector(3, only_fire));
}

}  // namespace
}  // namespace toy
