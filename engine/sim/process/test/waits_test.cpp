#include <vector>

#include "harness.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;
using waits = WorldTest;

struct Flags {
  int gate = 0;
  ProcessHandle target;

  TW_FIELDS(gate, target)
};

Task count_time(ProcessBase& /*self*/) {
  co_await ticks(0);
  trace({current_tick()});
  co_await next_tick();
  trace({current_tick()});
  co_await seconds(0.5F);
  trace({current_tick()});
  co_await ticks(70'000);
  shared<Flags>().gate = static_cast<int>(current_tick());
}

TEST_F(waits, time_is_counted_in_ticks_however_long) {
  spawn<Script<count_time>>();
  std::string notes = run(32);
  std::erase_if(notes, [](char letter) { return letter == '|' || letter == ' '; });
  EXPECT_EQ(notes, "1232");
  world_.set_observer(nullptr);
  run(70'001);
  EXPECT_EQ(shared<Flags>().gate, 70'032);
}

Task await_gate(ProcessBase& /*self*/) {
  const auto open = [] { return shared<Flags>().gate > 0; };
  const bool in_time = co_await until(open, 2);
  trace({in_time});
  co_await until(open);
  const bool at_once = co_await until(open, 5);
  trace({at_once});
}

TEST_F(waits, a_condition_is_tested_at_once_and_then_each_tick) {
  spawn<Script<await_gate>>();
  EXPECT_EQ(run(4), "| | false |");
  shared<Flags>().gate = 1;
  EXPECT_EQ(run(1), "true");
}

Task await_pings(ProcessBase& /*self*/) {
  const auto missed = co_await receive<Ping>(2);
  trace({missed.has_value()});
  const auto ping = co_await receive<Ping>();
  trace({ping.value, '@', ping.envelope.tick});
}

TEST_F(waits, a_message_ends_a_wait_and_counts_as_handled) {
  const auto waiter = spawn<Script<await_pings>>();
  EXPECT_EQ(run(5), "| | false | |");
  EXPECT_EQ(waiter.send(Flags{}), Delivery::unhandled);
  EXPECT_EQ(waiter.send(Ping{7}), Delivery::handled);
  EXPECT_EQ(waiter.send(Ping{8}), Delivery::unhandled);
  EXPECT_EQ(run(1), "7@5");
}

TaskOf<int> depth_sum(int depth) {
  if (depth == 0) {
    co_await next_tick();
    co_return 0;
  }
  const int below = co_await depth_sum(depth - 1);
  co_return below + 1;
}

Task go_deep(ProcessBase& /*self*/) {
  const int sum = co_await depth_sum(50'000);
  trace({sum});
  co_await depth_sum(50'000);
}

TEST_F(waits, coroutines_nest_return_and_unwind_without_using_the_stack) {
  const auto deep = spawn<Script<go_deep>>();
  EXPECT_EQ(run(2), "| 50000");
  deep.kill();
  run(1);
  EXPECT_LT(world_.memory().live_bytes(), 20'000);
}

TaskOf<int> after(int tick_count, Name label) {
  const Local local(label);
  co_await ticks(tick_count);
  co_return tick_count;
}

Task race(ProcessBase& /*self*/) {
  auto ping = receive<Ping>();
  const int winner = co_await first(after(9, "slow"), ping, ticks(5));
  trace({winner, ':', ping.result().value_or(Received<Ping>{}).value});
  TaskOf<int> longer = after(2, "two");
  co_await all(longer, after(1, "one"), first(forever(), ticks(1)), ticks(0));
  trace({longer.result()});
  co_await all(after(9, "a"), first(after(9, "b")));
}

TEST_F(waits, first_destroys_the_losers_and_all_waits_for_the_last) {
  const auto racer = spawn<Script<race>>();
  run(2);
  racer.send(Ping{4});
  EXPECT_EQ(run(3), "~slow 1:4 | ~one | ~two 2");
  racer.kill();
  EXPECT_EQ(run(0), "~a ~b");
}

Task walk(ProcessBase& /*self*/) { co_await ticks(3); }

Task cutscene(ProcessBase& /*self*/) {
  constexpr std::array words{"finished", "killed", "gone", "timed_out"};
  const Ending early = co_await end_of(shared<Flags>().target, 1);
  trace({words.at(static_cast<std::size_t>(early))});
  const Ending ending = co_await end_of(shared<Flags>().target);
  trace({words.at(static_cast<std::size_t>(ending))});
  const Ending again = co_await end_of(shared<Flags>().target);
  trace({words.at(static_cast<std::size_t>(again))});
}

TEST_F(waits, a_waiter_is_told_of_a_kill_and_after_a_rewind_both_wait_again) {
  const auto walker = spawn<Script<walk>>();
  shared<Flags>().target = walker;
  spawn<Script<cutscene>>();
  EXPECT_EQ(run(2), "| timed_out");
  const Snapshot waiting = world_.snapshot();
  walker.kill();
  EXPECT_EQ(run(1), "killed gone");
  world_.restore(waiting);
  EXPECT_TRUE(walker.alive());
  EXPECT_EQ(run(2), "| finished gone");
}

TEST_F(waits, a_waiter_may_die_first) {
  shared<Flags>().target = spawn<Script<walk>>();
  const auto first_waiter = spawn<Script<cutscene>>();
  spawn<Script<cutscene>>();
  run(2);
  first_waiter.kill();
  EXPECT_EQ(run(2), "| finished gone");
}

Task hoard(ProcessBase& /*self*/) {
  std::vector<int> kept(100);
  co_await forever();
  trace({kept.size()});
}

TEST_F(waits, a_std_vector_in_a_coroutine_fails_the_tick_and_says_where) {
  spawn<Script<hoard>>();
  EXPECT_THAT(failure_of_next_tick(),
              AllOf(HasSubstr("tick 1, in Script#7 Run.code: 400 bytes were taken from the heap"),
                    HasSubstr("tw::Vector")));
  world_.set_observer(nullptr);
  find_process<Script<hoard>>().kill();
}

Task meddle(ProcessBase& /*self*/) { co_await walk(*bucket::root.get()); }

TEST_F(waits, a_coroutine_may_not_hold_another_process) {
  spawn<Script<meddle>>();
  EXPECT_THAT(failure_of_next_tick(), HasSubstr("process.foreign_coroutine"));
}

TEST(coroutine_parameters, may_be_values_or_the_process_but_nothing_borrowed) {
  const int captured = 0;
  const auto capturing = [&captured] { return &captured; };
  const auto plain = [] {};
  EXPECT_TRUE(detail::outlives_coroutine<Vec2>());
  EXPECT_TRUE(detail::outlives_coroutine<Script<walk>&>());
  EXPECT_TRUE(detail::outlives_coroutine<decltype(plain)&>());
  EXPECT_FALSE(detail::outlives_coroutine<decltype(capturing)&>());
  EXPECT_FALSE(detail::outlives_coroutine<const Vec2&>());
  EXPECT_FALSE(detail::outlives_coroutine<Vec2*>());
  EXPECT_FALSE(detail::outlives_coroutine<std::string_view>());
}

}  // namespace
}  // namespace tw::test
