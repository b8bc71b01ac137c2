// The order of hooks is a promise to game authors. Each test here compares a whole trace.

#include <functional>
#include <map>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/state/distribution_pool.hpp>
#include <tickwork/state/trace_log.hpp>

#include "harness.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;

struct Actor;

/// What the test wants of the actors, by "State.hook" or "name.hook".
struct Directions {
  std::map<std::string, std::function<void(Actor&)>> cues;
  std::string handler = "all";
  enum class Code : std::uint8_t { wait, go_a, go_b, go_b_nested, end, wait_ten } code = Code::wait;
};

Directions directions;

void cue(Actor& self, std::string_view state, const char* hook);
Task nested_go(Actor& self);

struct Actor : Process<Actor> {
  template <class S>
  struct EveryHook : State {
    void enter(Actor& self) { cue(self, type_name<S>, "enter"); }
    void trans(Actor& self) { cue(self, type_name<S>, "trans"); }
    Task code(Actor& self) {
      using Code = Directions::Code;
      while (true) {
        cue(self, type_name<S>, "code");
        const Code order = std::exchange(directions.code, Code::wait);
        if (order == Code::end) co_return;
        if (order == Code::go_a) co_await self.go<A>();
        if (order == Code::go_b) co_await self.go<B>();
        if (order == Code::go_b_nested) {
          const Local outer("outer");
          co_await nested_go(self);
        }
        co_await ticks(order == Code::wait_ten ? 10 : 1);
      }
    }
    void post(Actor& self) { cue(self, type_name<S>, "post"); }
    void exit(Actor& self) { cue(self, type_name<S>, "exit"); }
    void finalize(Actor& self) { cue(self, type_name<S>, "finalize"); }
    bool on_event(Actor& self, const Ping& /*ping*/) {
      cue(self, type_name<S>, "on_event");
      return directions.handler == "all" || directions.handler == self.name().text();
    }
  };
  struct A : EveryHook<A> {};
  struct B : EveryHook<B> {};
  struct C : EveryHook<C> {};

  struct Nothing {
    void run(Actor& self) { cue(self, "Actor", "action"); }
  };

  void init() { go_later<A>(); }
  void on_disable() { cue(*this, "Actor", "on_disable"); }
};

Task nested_go(Actor& self) {
  const Local inner("inner");
  co_await self.go<Actor::B>();
  trace({"unreachable"});
}

void cue(Actor& self, std::string_view state, const char* hook) {
  const AllowHeap allow;
  const auto found =
      directions.cues.find(concat({self.name().empty() ? state : self.name().text(), '.', hook}));
  if (found == directions.cues.end()) return;
  const auto action = found->second;
  action(self);
}

class Scenario : public WorldTest {
protected:
  using A = Actor::A;
  using B = Actor::B;
  using C = Actor::C;

  Scenario() {
    directions = {};
    recorder_.hooks = true;
  }

  /// An actor that is waiting in A's code.
  Handle<Actor> actor(SpawnOptions options = {}) {
    const Handle<Actor> made = spawn<Actor>(options);
    run(1);
    return made;
  }

  static void once(const std::string& hook, const std::function<void(Actor&)>& action) {
    directions.cues[hook] = [=](Actor& self) {
      directions.cues.erase(hook);
      action(self);
    };
  }
  template <class S>
  static void go_from(const std::string& hook) {
    once(hook, [](Actor& self) { self.go_later<S>(); });
  }

  /// R(A(C, D), B)
  Handle<Actor> family() {
    const Handle<Actor> top = actor({.name = "R"});
    const Handle<Actor> first = actor({.parent = top, .name = "A"});
    actor({.parent = top, .name = "B"});
    actor({.parent = first, .name = "C"});
    actor({.parent = first, .name = "D"});
    return top;
  }
};

TEST_F(Scenario, s01_a_new_process_first_runs_on_the_next_tick) {
  actor({.name = "silent"});
  once("silent.code", [](Actor& /*self*/) { spawn<Actor>(); });
  EXPECT_EQ(run(3), "| init A.enter A.trans A.code A.post | A.trans A.code A.post");
}

TEST_F(Scenario, s02_go_from_code_is_immediate) {
  actor();
  directions.code = Directions::Code::go_b;
  EXPECT_EQ(run(2), "A.trans A.code A.exit B.enter B.code B.post | B.trans B.code B.post");
}

TEST_F(Scenario, s03_go_from_a_nested_coroutine_unwinds_it_first) {
  actor();
  directions.code = Directions::Code::go_b_nested;
  EXPECT_EQ(run(1), "A.trans A.code ~inner ~outer A.exit B.enter B.code B.post");
}

TEST_F(Scenario, s04_go_from_trans_replaces_the_old_code) {
  actor();
  go_from<B>("A.trans");
  EXPECT_EQ(run(1), "A.trans A.exit B.enter B.code B.post");
}

TEST_F(Scenario, s05_go_from_post_waits_for_the_next_visit) {
  actor();
  go_from<B>("A.post");
  EXPECT_EQ(run(2), "A.trans A.code A.post | A.exit B.enter B.trans B.code B.post");
}

TEST_F(Scenario, s06_a_process_is_busy_from_its_go) {
  actor({.name = "silent"});
  const Handle<Actor> receiver = actor();
  go_from<B>("A.on_event");
  once("silent.code", [&](Actor& /*self*/) {
    EXPECT_EQ(receiver.send(Ping{}), Delivery::handled);
    if (receiver.send(Ping{}) == Delivery::busy) trace({"busy"});
  });
  EXPECT_EQ(run(1), "A.on_event busy A.exit B.enter B.trans B.code B.post");
}

TEST_F(Scenario, s07_a_later_siblings_message_switches_on_the_next_tick) {
  const Handle<Actor> receiver = actor();
  actor({.name = "silent"});
  go_from<B>("A.on_event");
  once("silent.code", [&](Actor& /*self*/) { receiver.send(Ping{}); });
  EXPECT_EQ(run(2), "A.trans A.code A.post A.on_event | A.exit B.enter B.trans B.code B.post");
}

TEST_F(Scenario, s08_go_from_enter_runs_finalize_instead_of_exit) {
  actor();
  directions.code = Directions::Code::go_b;
  go_from<C>("B.enter");
  EXPECT_EQ(run(1), "A.trans A.code A.exit B.enter B.finalize C.enter C.code C.post");
}

TEST_F(Scenario, s09_go_from_exit_waits_for_the_next_visit) {
  actor();
  directions.code = Directions::Code::go_b;
  go_from<C>("A.exit");
  EXPECT_EQ(run(2),
            "A.trans A.code A.exit B.enter B.code B.post | B.exit C.enter C.trans C.code C.post");
}

TEST_F(Scenario, s10_go_to_the_current_state_enters_it_again) {
  actor();
  directions.code = Directions::Code::go_a;
  EXPECT_EQ(run(1), "A.trans A.code A.exit A.enter A.code A.post");
}

TEST_F(Scenario, s11_the_process_ends_when_code_returns) {
  const Handle<Actor> ending = actor();
  directions.code = Directions::Code::end;
  EXPECT_EQ(run(1), "A.trans A.code A.exit on_disable");
  EXPECT_FALSE(ending.alive());
}

TEST_F(Scenario, s12_killing_itself_disables_children_first_and_skips_exit) {
  const Handle<Actor> parent = actor({.name = "P"});
  actor({.parent = parent, .name = "X"});
  actor({.parent = parent, .name = "Y"});
  once("P.code", [](Actor& self) { self.kill(); });
  EXPECT_EQ(run(1), "P.trans P.code X.on_disable Y.on_disable P.on_disable");
}

TEST_F(Scenario, s13_a_message_to_the_dead_is_dropped_though_its_slot_is_taken) {
  actor({.name = "X"});
  const Handle<Actor> victim = actor({.name = "Y"});
  once("X.code", [&](Actor& /*self*/) {
    victim.post(Ping{});
    victim.kill();
    EXPECT_EQ(spawn<Actor>({.name = "Z"}).id, victim.id);
  });
  EXPECT_EQ(run(2),
            "X.trans X.code Y.on_disable X.post | Z.init X.trans X.code X.post Z.enter Z.trans "
            "Z.code Z.post");
}

TEST_F(Scenario, s14_an_action_runs_before_the_waiting_transition) {
  actor();
  once("A.post", [](Actor& self) {
    self.schedule(Actor::Nothing{});
    self.go_later<B>();
  });
  EXPECT_EQ(run(2), "A.trans A.code A.post | action A.exit B.enter B.trans B.code B.post");
}

TEST_F(Scenario, s15_a_loop_of_transitions_is_cut_at_32_and_others_still_run) {
  const Handle<Actor> looping = actor();
  actor({.name = "other"});
  directions.cues["A.enter"] = [](Actor& self) { self.go_later<B>(); };
  directions.cues["B.enter"] = [](Actor& self) { self.go_later<A>(); };
  looping->go_later<B>();
  std::string entries = "B.enter B.finalize A.enter";
  for (int pair = 1; pair < 16; ++pair) entries += " A.finalize B.enter B.finalize A.enter";
  entries += " A.post other.trans other.code other.post";
  EXPECT_EQ(run(2), "A.exit " + entries + " | A.finalize " + entries);
  EXPECT_THAT(reports(), AllOf(HasSubstr("B -> A -> B"), HasSubstr("process.transition_loop")));
}

TEST_F(Scenario, s16_a_mask_freezes_a_wait) {
  actor({.mask = mask::pausable});
  directions.code = Directions::Code::wait_ten;
  run(1);
  EXPECT_EQ(run(3), "A.trans A.post | A.trans A.post | A.trans A.post");
  block(mask::pausable);
  EXPECT_EQ(run(5), "| | | |");
  unblock(mask::pausable);
  EXPECT_THAT(run(6), Not(HasSubstr("code")));
  EXPECT_EQ(run(1), "A.trans A.code A.post");
}

TEST_F(Scenario, s17_the_four_traversals) {
  const Handle<Actor> top = family();
  const auto visited = [&](TreeOrder order, bool with_top) {
    traverse({.top = top, .order = order, .with_top = with_top, .blocking = mask::npc},
             [](ProcessBase& process) { trace({process.name()}); });
    return run(0);
  };
  EXPECT_EQ(visited(TreeOrder::parents_first, true), "R A C D B");
  EXPECT_EQ(visited(TreeOrder::parents_first, false), "A C D B");
  EXPECT_EQ(visited(TreeOrder::children_first, true), "C D A B R");
  EXPECT_EQ(visited(TreeOrder::children_first, false), "C D A B");
  find_process<Actor>("A")->add_mask(mask::npc);
  EXPECT_EQ(visited(TreeOrder::parents_first, true), "R B");
  EXPECT_EQ(visited(TreeOrder::children_first, true), "B R");
}

TEST_F(Scenario, s18_a_broadcast_reaches_all_that_survive_it) {
  const Handle<Actor> top = family();
  directions.handler = "D";
  once("A.on_event", [](Actor& /*self*/) { find_process<Actor>("C").kill(); });
  EXPECT_TRUE(top.broadcast(Ping{}));
  EXPECT_EQ(run(0), "R.on_event A.on_event C.on_disable D.on_event B.on_event");
}

struct Xp {
  int amount = 0;

  TW_FIELDS(amount)
};
struct Coin {};
struct Error {};

TEST_F(Scenario, s19_a_mailbox_reads_by_priority_and_keeps_the_newest_of_a_kind) {
  Mailbox mailbox;
  mailbox.keep_only_newest<Xp>();
  mailbox.put(Xp{10});
  mailbox.put(Coin{});
  mailbox.put(Xp{20});
  mailbox.put(Error{}, 1);
  mailbox.put(Xp{30});
  while (const std::optional<Message> message = mailbox.take()) {
    trace({message->type()->name});
    if (const Xp* xp = message->as<Xp>()) trace({xp->amount});
  }
  EXPECT_EQ(run(0), "Error Coin Xp 30");
}

TEST_F(Scenario, s20_a_pool_of_8_and_2_deals_2_in_any_10) {
  Content content;
  const std::array<PoolWeight, 2> weights{{{"grunt", 8}, {"leader", 2}}};
  content.add_pool({.name = "squad", .cycle = spread_evenly(weights)});
  World dealing({.content = &content});
  const WorldScope scope(dealing);
  DistributionPool pool("squad");
  std::vector<Name> draws(95);
  std::ranges::generate(draws, [&] { return pool.draw(); });
  for (auto window = draws.begin(); window + 10 <= draws.end(); ++window) {
    EXPECT_EQ(std::count(window, window + 10, Name("leader")), 2);
  }
}

TEST_F(Scenario, go_later_from_code_switches_when_it_suspends) {
  actor();
  go_from<B>("A.code");
  EXPECT_EQ(run(1), "A.trans A.code A.exit B.enter B.code B.post");
}

TEST_F(Scenario, a_message_to_itself_from_code_switches_when_that_suspends) {
  actor();
  go_from<B>("A.on_event");
  once("A.code", [](Actor& self) {
    self.handle().send(Ping{});
    trace({"still"});
  });
  EXPECT_EQ(run(1), "A.trans A.code A.on_event still A.exit B.enter B.code B.post");
}

TEST_F(Scenario, go_from_finalize_waits_for_the_next_visit) {
  actor();
  directions.code = Directions::Code::go_b;
  go_from<C>("B.enter");
  go_from<A>("B.finalize");
  EXPECT_EQ(run(2),
            "A.trans A.code A.exit B.enter B.finalize C.enter C.code C.post | C.exit A.enter "
            "A.trans A.code A.post");
}

TEST_F(Scenario, the_last_go_wins_and_wakes_a_sleeper) {
  const Handle<Actor> sleeper = actor();
  sleeper->add_mask(mask::sleeping | mask::task_complete);
  EXPECT_EQ(run(1), "");
  sleeper->go_later<B>();
  sleeper->go_later<C>();
  EXPECT_EQ(sleeper->mask(), mask::transitioning | mask::task_complete);
  EXPECT_EQ(run(1), "A.exit C.enter C.trans C.code C.post");
  EXPECT_EQ(sleeper->mask(), mask::none);
}

TEST_F(Scenario, a_blocked_process_keeps_its_transition_and_action_and_still_gets_messages) {
  const Handle<Actor> blocked = actor();
  blocked->add_mask(mask::disabled);
  EXPECT_EQ(blocked.send(Ping{}), Delivery::handled);
  blocked->schedule(Actor::Nothing{});
  blocked->go_later<B>();
  EXPECT_EQ(run(2), "A.on_event |");
  blocked->remove_mask(mask::disabled);
  EXPECT_EQ(run(1), "action A.exit B.enter B.trans B.code B.post");
}

TEST_F(Scenario, a_kill_from_any_hook_is_the_last_that_runs) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"A.trans", "A.trans"},
      {"A.exit", "A.trans A.code A.exit"},
      {"B.enter", "A.trans A.code A.exit B.enter"},
      {"B.code", "A.trans A.code A.exit B.enter B.code"},
      {"B.post", "A.trans A.code A.exit B.enter B.code B.post"}};
  for (const auto& [hook, before] : cases) {
    directions = {};
    const Handle<Actor> ancestor = actor({.name = "silent"});
    actor({.parent = ancestor});
    once("A.code", [](Actor& /*self*/) { directions.code = Directions::Code::go_b; });
    once(hook, [&](Actor& self) {
      ancestor.kill();
      ancestor.kill();
      self.go_later<C>();
      EXPECT_EQ(self.status(), Status::dead);
    });
    EXPECT_EQ(run(2), before + " on_disable |") << hook;
  }
}

TEST_F(Scenario, the_status_follows_a_life) {
  const Handle<Actor> process = activate<Actor>();
  EXPECT_EQ(run(2), "|");
  EXPECT_EQ(process->status(), Status::ready);
  EXPECT_EQ(process.send(Ping{}), Delivery::busy);
  process->schedule_init();
  EXPECT_EQ(process->status(), Status::init);
  EXPECT_TRUE(process->run_scheduled());
  EXPECT_EQ(process->status(), Status::pending);
  once("A.enter", [](Actor& self) {
    EXPECT_EQ(self.status(), Status::transition);
    EXPECT_EQ(self.handle().send(Ping{}), Delivery::busy);
  });
  EXPECT_EQ(run(1), "init A.enter A.trans A.code A.post");
  EXPECT_EQ(process->status(), Status::suspended);
  process.kill();
  EXPECT_EQ(process.send(Ping{}), Delivery::gone);
}

TEST_F(Scenario, an_action_may_schedule_the_next_but_two_at_once_are_an_error) {
  const Handle<Actor> process = actor();
  process->schedule(Actor::Nothing{});
  once("Actor.action", [](Actor& self) { self.schedule(Actor::Nothing{}); });
  EXPECT_EQ(run(3),
            "action A.trans A.code A.post | action A.trans A.code A.post | A.trans A.code A.post");
  once("A.post", [](Actor& self) {
    self.schedule(Actor::Nothing{});
    self.schedule(Actor::Nothing{});
  });
  EXPECT_THAT(failure_of_next_tick(),
              HasSubstr("tick 5, in Actor#7 A.post: Actor#7 cannot schedule"));
}

TEST_F(Scenario, the_queue_keeps_what_is_busy_or_late_for_the_next_tick) {
  const Handle<Actor> busy = actor({.name = "silent"});
  const Handle<Actor> other = actor({.name = "other", .mask = {}});
  other->add_mask(mask::disabled);
  const auto note = [](Actor& /*self*/) { trace({current_message().as<Ping>()->value}); };
  directions.cues["silent.on_event"] = note;
  directions.cues["other.on_event"] = [&](Actor& self) {
    note(self);
    if (current_message().as<Ping>()->value == 2) busy.post(Ping{3});
  };
  once("silent.post", [&](Actor& self) {
    busy.post(Ping{1});
    other.post(Ping{2});
    self.go_later<B>();
  });
  EXPECT_EQ(run(1), "other.on_event 2");
  busy.post(Ping{4});
  EXPECT_EQ(run(1), "1 3 4");
}

TEST_F(Scenario, the_trace_names_tick_and_process_by_level_and_owner) {
  const Handle<Actor> receiver = actor();
  actor({.name = "silent"});
  go_from<B>("A.on_event");
  once("silent.code", [&](Actor& /*self*/) {
    receiver.send(Ping{});
    receiver.send(Ping{});
  });
  const Snapshot start = world_.snapshot();
  const Directions planned = directions;
  const auto traced = [&](TraceOptions options) {
    world_.restore(start);
    directions = planned;
    TraceLog log(std::move(options));
    world_.set_observer(&log);
    run(2);
    world_.set_observer(nullptr);
    return log.take();
  };
  EXPECT_EQ(traced({.level = TraceLevel::messages}),
            "3 Actor#7 message Ping from Actor#8: handled\n"
            "3 Actor#7 message Ping from Actor#8: busy\n"
            "4 Actor#7 A -> B\n");
  EXPECT_EQ(traced({.level = TraceLevel::transitions}), "4 Actor#7 A -> B\n");
  EXPECT_EQ(traced({.owners = {"silent"}}),
            "3 Actor#8 A.trans\n3 Actor#8 A.code\n3 Actor#8 A.post\n"
            "4 Actor#8 A.trans\n4 Actor#8 A.code\n4 Actor#8 A.post\n");
}

}  // namespace
}  // namespace tw::test
