#include <set>
#include <vector>

#include <tickwork/state/random.hpp>

#include "harness.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;
using tree = WorldTest;

struct Walker : Process<Walker> {
  struct Walking : State {
    static Task code(Walker& self) {
      while (true) {
        trace({self.name()});
        co_await next_tick();
      }
    }
  };

  void init() { go_later<Walking>(); }
  void fixed_update() { note("fixed"); }
  void late_update() { note("late"); }
  void on_pass(Name pass) { note(pass); }
  void note(Name what) const {
    if (mask().has(mask::debugging)) trace({name(), '.', what});
  }
};

TEST_F(tree, passes_run_in_phase_order_each_with_its_own_order_and_mask) {
  const auto parent = spawn<Walker>({.name = "p", .mask = mask::debugging});
  spawn<Walker>({.parent = parent, .name = "c", .mask = mask::debugging | mask::npc});
  set_pass({.name = "draw", .phase = Phase::late, .order = TreeOrder::children_first});
  set_pass({.name = "think", .phase = Phase::update, .blocking = mask::npc});
  EXPECT_EQ(run(1), "p c p.think p.fixed c.fixed p.late c.late c.draw p.draw");
}

TEST_F(tree, the_update_pass_may_run_chosen_subtrees_once_each) {
  spawn<Walker>({.name = "plain"});
  const auto eye = spawn<Walker>({.parent = bucket::camera, .name = "eye"});
  spawn<Walker>({.parent = bucket::entity, .name = "unit"});
  EXPECT_EQ(run(1), "plain unit eye");
  Pass update = get_pass("update");
  update.roots = {eye, bucket::entity, bucket::camera};
  set_pass(update);
  EXPECT_EQ(run(1), "eye unit");
}

TEST_F(tree, a_visitor_can_skip_stop_and_kill) {
  const auto top = spawn<Walker>({.name = "a"});
  spawn<Walker>({.parent = top, .name = "b"});
  spawn<Walker>({.name = "c"});
  const auto visited = [&](auto decide) {
    traverse({.top = bucket::default_bucket, .with_top = false}, [&](ProcessBase& process) {
      trace({process.name()});
      return decide(process);
    });
    return run(0);
  };
  EXPECT_EQ(visited([](ProcessBase& /*process*/) { return Visit::skip_branch; }), "a c");
  EXPECT_EQ(visited([](ProcessBase& /*process*/) { return Visit::stop; }), "a");
  EXPECT_EQ(visited([](ProcessBase& process) { process.kill(); }), "a c");
}

TEST_F(tree, processes_are_found_by_name_type_and_mask_and_swept) {
  const auto litter = spawn<Walker>({.name = "litter", .mask = mask::temporary});
  const auto holder = spawn<Walker>({.mask = mask::temporary | mask::game(41)});
  const auto vital = spawn<Walker>({.parent = holder, .mask = mask::temporary | mask::critical});
  EXPECT_EQ(find_process<Walker>("litter"), litter);
  EXPECT_EQ(find_process({.name = "camera"}), bucket::camera);
  EXPECT_EQ(find_process({.any_of = mask::game(41)}), holder);
  EXPECT_EQ(count_processes<Walker>(), 3);
  EXPECT_EQ(sweep(), 1);
  EXPECT_FALSE(litter.alive());
  EXPECT_TRUE(vital.alive());
}

TEST_F(tree, a_process_sees_the_entity_of_its_nearest_ancestor_with_one) {
  const auto owner = spawn<Walker>();
  const auto grandchild = spawn<Walker>({.parent = spawn<Walker>({.parent = owner})});
  owner->set_owned_entity_id(5);
  EXPECT_EQ(grandchild->seen_entity_id(), 5);
  EXPECT_EQ(grandchild->owned_entity_id(), 0);
  grandchild->set_parent(bucket::root);
  EXPECT_EQ(grandchild->seen_entity_id(), 0);
}

TEST_F(tree, refuses_what_would_break_it) {
  const auto parent = spawn<Walker>();
  const auto child = spawn<Walker>({.parent = parent});
  EXPECT_THROW(parent->set_parent(child), Fault);
  EXPECT_THROW(bucket::camera.kill(), Fault);
  parent.kill();
  EXPECT_THROW(child->kill(), Fault);
  EXPECT_FALSE(spawn<Walker>({.parent = parent}).alive());
  EXPECT_THAT(reports(), HasSubstr("process.dead_parent"));
}

struct Aimless : Process<Aimless> {
  struct Args {
    String greeting;

    TW_FIELDS(greeting)
  };
  static void init(const Args& arguments) { trace({std::string_view(arguments.greeting)}); }
};

TEST_F(tree, arguments_are_copied_and_an_init_that_chooses_no_state_ends_the_process) {
  String greeting = "a greeting too long to be stored inline";
  const auto aimless = spawn<Aimless>({.greeting = greeting});
  greeting = "changed";
  EXPECT_EQ(run(1), "a greeting too long to be stored inline");
  EXPECT_FALSE(aimless.alive());
  EXPECT_THAT(reports(), HasSubstr("Aimless#7 was ended, as its init chose no state"));
}

TEST_F(tree, depth_is_no_limit_and_nothing_is_left_over) {
  world_.set_observer(nullptr);
  const auto live_bytes_after_a_chain = [&] {
    const ProcessHandle top = spawn<Walker>();
    ProcessHandle deepest = top;
    for (int depth = 1; depth < 30'000; ++depth) deepest = spawn<Walker>({.parent = deepest});
    run(1);
    int count = 0;
    traverse({.top = top, .order = TreeOrder::children_first},
             [&](ProcessBase& /*each*/) { ++count; });
    EXPECT_EQ(count, 30'000);
    top.kill();
    run(1);
    return world_.memory().live_bytes();
  };
  const std::size_t first_time_bytes = live_bytes_after_a_chain();
  EXPECT_EQ(live_bytes_after_a_chain(), first_time_bytes);
}

/// What the meddlers did in one tick. It lives outside the world, and is only written to.
struct Journal {
  std::vector<ProcessHandle> visited;
  std::set<ProcessHandle> disturbed;
};

Journal journal;

/// Spawns, kills, moves and masks others at random, from the middle of the update pass.
struct Meddler : Process<Meddler> {
  static ProcessHandle anyone() {
    const auto all = find_processes({.type = &process_type_of<Meddler>()});
    return random("meddle").pick(all);
  }

  static void disturb(ProcessHandle top) {
    for (const ProcessHandle each : find_processes({.under = top})) {
      const AllowHeap allow;
      journal.disturbed.insert(each);
    }
  }

  static void meddle() {
    const int choice = random("meddle").below(150);
    if (choice > 8) return;
    const ProcessHandle other = anyone();
    if (choice < 2 && count_processes() > 200 && count_processes({.under = other}) < 80) {
      other.kill();
    } else if (choice == 2) {
      const ProcessHandle parent = anyone();
      const auto branch = find_processes({.under = other});
      if (std::ranges::find(branch, parent) != branch.end()) return;
      disturb(other);
      other->set_parent(parent);
    } else if (choice == 3) {
      disturb(other);
      other->set_mask(count_processes({.under = other}) < 5 ? mask::disabled : mask::none);
    } else if (count_processes() < 400) {
      tw::spawn<Meddler>({.parent = choice == 4 ? other : bucket::target});
    }
  }

  struct Meddling : State {
    static Task code(Meddler& self) {
      while (true) {
        {
          const AllowHeap allow;
          journal.visited.push_back(self.handle());
        }
        meddle();
        co_await next_tick();
      }
    }
  };

  void init() { go_later<Meddling>(); }
};

TEST_F(tree, whatever_happens_in_a_pass_survivors_are_visited_once_and_in_order) {
  world_.set_observer(nullptr);
  for (int count = 0; count < 300; ++count) spawn<Meddler>();
  for (int tick = 0; tick < 150; ++tick) {
    std::vector<ProcessHandle> expected;
    traverse({.blocking = mask::disabled}, [&](ProcessBase& process) {
      if (process.as<Meddler>() != nullptr) expected.push_back(process.handle());
    });
    journal = {};
    run(1);
    EXPECT_EQ(std::set(journal.visited.begin(), journal.visited.end()).size(),
              journal.visited.size());
    const auto excused = [](ProcessHandle each) {
      return !each.alive() || journal.disturbed.contains(each);
    };
    std::erase_if(expected, excused);
    std::erase_if(journal.visited, excused);
    ASSERT_EQ(journal.visited, expected) << "tick " << tick;
  }
}

}  // namespace
}  // namespace tw::test
