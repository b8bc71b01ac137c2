// Processes through snapshots and saves.

#include <thread>
#include <vector>

#include <tickwork/json/json_writer.hpp>
#include <tickwork/state/diff.hpp>
#include <tickwork/state/random.hpp>

#include "harness.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;
using keeping_time = WorldTest;

struct Jumper : Process<Jumper> {
  int speed = 0;
  int height = 0;

  TW_FIELDS(speed, height)

  struct Jump : State {
    static void enter(Jumper& self, int impulse) { self.speed += impulse; }
    static Task code(Jumper& self) {
      for (int airborne = 0; airborne < 10; ++airborne) {
        self.height += self.speed--;
        co_await next_tick();
      }
      trace({"landed@", current_tick()});
    }
  };

  void init() { go_later<Jump>(5); }
};

TEST_F(keeping_time, restoring_runs_no_hook_and_the_coroutine_goes_on) {
  run(9);
  const auto jumper = spawn<Jumper>();
  run(6);
  const Snapshot in_the_air = world_.snapshot();
  const int height = jumper->height;
  EXPECT_EQ(run(5), "| | | | landed@20");
  recorder_.hooks = true;
  world_.memory().scribble(0xdd);
  world_.restore(in_the_air);
  EXPECT_EQ(run(0), "");
  EXPECT_EQ(jumper->height, height);
  recorder_.hooks = false;
  EXPECT_EQ(run(5), "| | | | landed@20");
}

TEST_F(keeping_time, a_misprediction_leaves_no_mark_on_handles_or_order) {
  const auto parent = spawn<Jumper>();
  const auto child = spawn<Jumper>({.parent = parent});
  run(1);
  const Snapshot confirmed = world_.snapshot();
  const auto real_ticks = [&] {
    const ProcessHandle first_spawn = spawn<Jumper>();
    const ProcessHandle second_spawn = spawn<Jumper>();
    run(2);
    return std::tuple(first_spawn, second_spawn, world_.hash());
  };
  const auto never_wrong = real_ticks();
  world_.restore(confirmed);
  spawn<Jumper>();
  parent.kill();
  run(2);
  world_.restore(confirmed);
  EXPECT_EQ(child->parent(), parent);
  EXPECT_EQ(real_ticks(), never_wrong);
}

TEST_F(keeping_time, a_plain_coroutine_restarts_on_load_without_enter) {
  const auto jumper = spawn<Jumper>();
  run(4);
  const Json saved = world_.to_json();
  EXPECT_EQ(*find_at_path(saved, "processes.Jumper#7.wait.restarts").value(), Json(true));
  ASSERT_TRUE(world_.load(saved));
  EXPECT_EQ(jumper->speed, 1);
  EXPECT_THAT(run(11), testing::EndsWith("landed@15"));
}

/// Uses every kind of wait, and everything else that a save must hold.
struct Busy : Process<Busy> {
  struct Args {
    int depth = 0;

    TW_FIELDS(depth)
  };
  struct Nudge {
    int amount = 0;

    TW_FIELDS(amount)
    void run(Busy& self) const { self.total += amount; }
  };

  int depth = 0;
  std::int64_t total = 0;
  Handle<Busy> helper;
  Mailbox mailbox{1000};
  Service<int> helpers;

  TW_FIELDS(depth, total, helper, mailbox, helpers)

  struct Barrage : State {
    int volley = 0;

    TW_FIELDS(volley)

    Task code(Busy& self) {
      TW_RESUMABLE {
        for (volley = 0; volley < 3; ++volley) {
          TW_WAIT("aim", self.aim());
          self.total += volley;
          TW_WAIT("reload", tw::ticks(tw::random("reload").between(1, 20)));
        }
        co_await self.go<Mingle>(volley);
      }
    }
  };

  struct Mingle : State {
    std::optional<Ping> heard;
    Ending ending = Ending::gone;
    int winner = 0;

    TW_FIELDS(heard, ending, winner)

    static void enter(Busy& self, int bonus) { self.total += bonus; }
    Task code(Busy& self) {
      TW_RESUMABLE {
        TW_WAIT_INTO(heard, "listen", receive<Ping>(25));
        TW_WAIT_INTO(ending, "help", end_of(self.hire(), 150));
        TW_WAIT_INTO(winner, "race", first(receive<Ping>(), all(self.aim(), ticks(9))));
        self.total += heard.value_or(Ping{}).value + static_cast<int>(ending) + winner;
        if (self.depth > 0 && random("quit").chance(0.5F)) co_return;
        self.schedule(Nudge{winner});
        co_await self.go<Barrage>();
      }
    }
  };

  Task aim() {
    TW_RESUMABLE {
      TW_WAIT("turn", until([this] { return (current_tick() + total) % 7 == 0; }, 4));
      parent().post(Ping{static_cast<int>(total % 100)});
      TW_WAIT("steady", ticks(2));
    }
  }
  ProcessHandle hire() {
    helper.kill();
    helper = depth < 2 ? spawn<Busy>({.depth = depth + 1}) : Handle<Busy>();
    helpers.connect(helper, depth);
    return helper;
  }
  bool on_event(const Ping& ping) {
    if (random("mood").chance(0.1F)) go_later<Mingle>(ping.value);
    if (ping.value % 5 == 0) mailbox.put(ping);
    handle().post(Nudge{});
    return false;
  }
  void init(const Args& arguments) {
    depth = arguments.depth;
    go_later<Barrage>();
  }
};

void populate(World& world) {
  ASSERT_TRUE(world.run([] {
    for (int count = 0; count < 4; ++count)
      spawn<Busy>({}, {.mask = count == 0 ? mask::pausable : Mask{}});
  }));
}

void step_with_pauses(World& world) {
  ASSERT_TRUE(world.run(
      [] { current_tick() % 100 > 80 ? block(mask::pausable) : unblock(mask::pausable); }));
  const Result<> outcome = world.step();
  ASSERT_TRUE(outcome) << to_string(outcome.error());
}

std::uint64_t hash_after(int tick_count, std::uint64_t seed) {
  World world({.seed = seed});
  populate(world);
  for (int tick = 0; tick < tick_count; ++tick) step_with_pauses(world);
  return world.hash();
}

TEST(saves, named_waits_go_on_exactly_when_reloaded_on_every_tick) {
  World uninterrupted({.seed = 3});
  World reloaded({.seed = 3});
  populate(uninterrupted);
  populate(reloaded);
  std::string seen;
  for (int tick = 0; tick < 450; ++tick) {
    step_with_pauses(uninterrupted);
    step_with_pauses(reloaded);
    const Json saved = reloaded.to_json();
    seen += to_string(saved);
    ASSERT_TRUE(reloaded.load(saved));
    ASSERT_EQ(reloaded.hash(), uninterrupted.hash())
        << to_string(diff_states(uninterrupted.to_json(), reloaded.to_json()).at(0));
  }
  EXPECT_THAT(reloaded.take_reports(), testing::IsEmpty());
  for (const char* covered :
       {R"("aim","turn")", R"("arms")", R"("message":{)", R"("ending":"finished")",
        R"("next_arguments")", R"("action":"Nudge")", R"("to":[)"}) {
    EXPECT_NE(seen.find(covered), std::string::npos) << covered;
  }
}

TEST(saves, a_wait_that_no_longer_exists_restarts_the_coroutine_and_says_so) {
  World world;
  populate(world);
  step_with_pauses(world);
  Json saved = world.to_json();
  saved.at("processes").at("Busy#7").at("wait").set("at", Json::array({"removed"}));
  ASSERT_TRUE(world.load(saved));
  EXPECT_THAT(world.take_reports().at(0).message, HasSubstr("'removed'"));
  step_with_pauses(world);
}

TEST(saves, a_bad_one_is_refused_with_the_reason_and_changes_nothing) {
  World world;
  populate(world);
  step_with_pauses(world);
  const std::uint64_t hash = world.hash();
  const std::string text = to_string(world.to_json());
  const std::vector<std::array<std::string, 3>> edits{
      {"Busy#8", "Idle#8", "no process 'Idle'"},
      {"Busy#8", "Busy#7 ", "ID 0 is invalid"},
      {"Busy#8", "Bucket#7", "used twice"},
      {"Busy#8", "Busy#4000000000", "world_memory_mb"},
      {R"("state":"Barrage")", R"("state":"Gone")", "no state 'Gone'"},
      {R"("parent":2)", R"("parent":9)", "does not come before it"},
      {R"("initialised":true)", R"("initialised":false)", "only if"},
      {R"("name":"update")", R"("name":"other")", "built-in"}};
  for (const auto& [from, to, reason] : edits) {
    std::string edited = text;
    edited.replace(edited.find(from), from.size(), to);
    const Result<> outcome = world.load(parse_json(edited, "save").value());
    ASSERT_FALSE(outcome) << to;
    EXPECT_THAT(to_string(outcome.error()), HasSubstr(reason));
    EXPECT_EQ(world.hash(), hash);
  }
}

TEST(worlds, rolled_back_over_scribbled_memory_repeat_their_hashes) {
  World world({.seed = 3});
  populate(world);
  Snapshot before;
  for (int tick = 0; tick < 300; ++tick) {
    world.snapshot(before);
    step_with_pauses(world);
    world.memory().scribble(static_cast<std::uint8_t>(tick));
    world.restore(before);
    step_with_pauses(world);
  }
  EXPECT_EQ(world.hash(), hash_after(300, 3));
  EXPECT_EQ(world.heap_allocation_count(), 0);
}

TEST(worlds, watched_or_not_give_the_same_hash_on_every_toolchain) {
  World world({.seed = 3});
  Recorder recorder;
  world.set_observer(&recorder);
  populate(world);
  for (int tick = 0; tick < 1000; ++tick) step_with_pauses(world);
  EXPECT_EQ(world.hash(), hash_after(1000, 3));
  EXPECT_EQ(to_hex(world.hash()), "d246134dbbafe568");
}

TEST(worlds, run_side_by_side_on_threads) {
  std::array<std::uint64_t, 4> hashes{};
  std::vector<std::thread> threads;
  threads.reserve(hashes.size());
  for (std::size_t seed = 0; seed < hashes.size(); ++seed) {
    threads.emplace_back([&hashes, seed] { hashes.at(seed) = hash_after(500, seed); });
  }
  for (std::thread& thread : threads) thread.join();
  for (std::size_t seed = 0; seed < hashes.size(); ++seed)
    EXPECT_EQ(hashes.at(seed), hash_after(500, seed));
  EXPECT_NE(hashes[0], hashes[1]);
}

}  // namespace
}  // namespace tw::test
