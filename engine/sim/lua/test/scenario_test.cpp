// The scenarios of the process module's scenario_test.cpp, with the same traces, from Lua.

#include <tickwork/content/content.hpp>

#include "script_world.hpp"

namespace tw::test {
namespace {

constexpr const char* actor_script = R"(
Ping = tw.message("Ping")
Actor = tw.process("Actor")
Nothing = tw.action(Actor, "Nothing", { run = function() end })
cues, handler = {}, "all"

local function cue(self, state, hook)
  local action = cues[(self:name() ~= "" and self:name() or state) .. "." .. hook]
  if action then return action(self) end
end

for _, name in ipairs({ "A", "B", "C" }) do
  local state = tw.state(Actor, name)
  _G[name] = state
  for _, hook in ipairs({ "enter", "trans", "post", "exit", "finalize" }) do
    state[hook] = function(self) cue(self, name, hook) end
  end
  function state:code()
    while true do
      local order = cue(self, name, "code")
      if order == "return" then return end
      tw.wait(order or 1)
    end
  end
  function state.on.Ping(self)
    cue(self, name, "on_event")
    return handler == "all" or handler == self:name()
  end
end

function Actor:init() self:go(A) end
function Actor:on_disable() cue(self, "Actor", "on_disable") end

function once(hook, action)
  cues[hook] = function(self)
    cues[hook] = nil
    return action(self)
  end
end
function go_from(hook, state) once(hook, function(self) self:go(state) end) end
function named(name) return tw.find_process({ type = Actor, name = name }) end
function variable(name)
  return setmetatable({}, { __close = function() tw.trace("~" .. name) end })
end
)";

class LuaScenario : public ScriptWorld {
protected:
  LuaScenario() {
    load(actor_script);
    recorder_.hooks = true;
  }

  /// Leaves it waiting in A's code, and in the global `last`.
  void actor(std::string_view options = "") {
    execute(concat({"last = tw.spawn(Actor, nil, {", options, "})"}));
    run(1);
  }

  std::string trace_after(std::string_view directions, int tick_count) {
    execute(directions);
    return run(tick_count);
  }

  /// R(A(C, D), B)
  void family() {
    actor("name = 'R'");
    actor("name = 'A', parent = named('R')");
    actor("name = 'B', parent = named('R')");
    actor("name = 'C', parent = named('A')");
    actor("name = 'D', parent = named('A')");
  }
};

TEST_F(LuaScenario, s01_a_new_process_first_runs_on_the_next_tick) {
  actor("name = 'silent'");
  EXPECT_EQ(trace_after("once('silent.code', function() tw.spawn(Actor) end)", 3),
            "| init A.enter A.trans A.code A.post | A.trans A.code A.post");
}

TEST_F(LuaScenario, s02_go_from_code_is_immediate) {
  actor();
  EXPECT_EQ(trace_after("go_from('A.code', B)", 2),
            "A.trans A.code A.exit B.enter B.code B.post | B.trans B.code B.post");
}

TEST_F(LuaScenario, s03_go_from_a_nested_function_unwinds_it_first) {
  actor();
  EXPECT_EQ(trace_after(R"(
    local function nested(self)
      local inner <close> = variable("inner")
      self:go(B)
      tw.trace("unreachable")
    end
    once("A.code", function(self)
      local outer <close> = variable("outer")
      nested(self)
    end))",
                        1),
            "A.trans A.code ~inner ~outer A.exit B.enter B.code B.post");
}

TEST_F(LuaScenario, s04_go_from_trans_replaces_the_old_code) {
  actor();
  EXPECT_EQ(trace_after("go_from('A.trans', B)", 1), "A.trans A.exit B.enter B.code B.post");
}

TEST_F(LuaScenario, s05_go_from_post_waits_for_the_next_visit) {
  actor();
  EXPECT_EQ(trace_after("go_from('A.post', B)", 2),
            "A.trans A.code A.post | A.exit B.enter B.trans B.code B.post");
}

TEST_F(LuaScenario, s06_a_process_is_busy_from_its_go) {
  actor("name = 'silent'");
  actor();
  EXPECT_EQ(trace_after(R"(
    go_from("A.on_event", B)
    once("silent.code", function()
      assert(last:send(Ping) == "handled")
      tw.trace(last:send(Ping))
    end))",
                        1),
            "A.on_event busy A.exit B.enter B.trans B.code B.post");
}

TEST_F(LuaScenario, s07_a_later_siblings_message_switches_on_the_next_tick) {
  actor();
  execute("receiver = last");
  actor("name = 'silent'");
  execute("go_from('A.on_event', B)");
  EXPECT_EQ(trace_after("once('silent.code', function() receiver:send(Ping) end)", 2),
            "A.trans A.code A.post A.on_event | A.exit B.enter B.trans B.code B.post");
}

TEST_F(LuaScenario, s08_go_from_enter_runs_finalize_instead_of_exit) {
  actor();
  EXPECT_EQ(trace_after("go_from('A.code', B) go_from('B.enter', C)", 1),
            "A.trans A.code A.exit B.enter B.finalize C.enter C.code C.post");
}

TEST_F(LuaScenario, s09_go_from_exit_waits_for_the_next_visit) {
  actor();
  EXPECT_EQ(trace_after("go_from('A.code', B) go_from('A.exit', C)", 2),
            "A.trans A.code A.exit B.enter B.code B.post | B.exit C.enter C.trans C.code C.post");
}

TEST_F(LuaScenario, s10_go_to_the_current_state_enters_it_again) {
  actor();
  EXPECT_EQ(trace_after("go_from('A.code', A)", 1), "A.trans A.code A.exit A.enter A.code A.post");
}

TEST_F(LuaScenario, s11_the_process_ends_when_code_returns) {
  actor();
  EXPECT_EQ(trace_after("once('A.code', function() return 'return' end)", 1),
            "A.trans A.code A.exit on_disable");
  EXPECT_EQ(evaluate("return last:alive()"), "false");
}

TEST_F(LuaScenario, s12_killing_itself_disables_children_first_and_skips_exit) {
  actor("name = 'P'");
  actor("name = 'X', parent = named('P')");
  actor("name = 'Y', parent = named('P')");
  EXPECT_EQ(trace_after("once('P.code', function(self) self:kill() end)", 1),
            "P.trans P.code X.on_disable Y.on_disable P.on_disable");
}

TEST_F(LuaScenario, s13_a_message_to_the_dead_is_dropped_though_its_slot_is_taken) {
  actor("name = 'X'");
  actor("name = 'Y'");
  EXPECT_EQ(trace_after(R"(
    once("X.code", function()
      local label = tostring(last)
      last:post(Ping)
      last:kill()
      assert(tostring(tw.spawn(Actor, nil, { name = "Z" })) == label)
    end))",
                        2),
            "X.trans X.code Y.on_disable X.post | Z.init X.trans X.code X.post Z.enter Z.trans "
            "Z.code Z.post");
}

TEST_F(LuaScenario, s14_an_action_runs_before_the_waiting_transition) {
  actor();
  EXPECT_EQ(trace_after("once('A.post', function(self) self:schedule(Nothing) self:go(B) end)", 2),
            "A.trans A.code A.post | action A.exit B.enter B.trans B.code B.post");
}

TEST_F(LuaScenario, s15_a_loop_of_transitions_is_cut_at_32_and_others_still_run) {
  actor();
  execute("last:go(B)  looping = last  looping:add_mask('disabled')");
  actor("name = 'other'");
  std::string entries = "B.enter B.finalize A.enter";
  for (int pair = 1; pair < 16; ++pair) entries += " A.finalize B.enter B.finalize A.enter";
  entries += " A.post other.trans other.code other.post";
  EXPECT_EQ(trace_after(R"(
    cues["A.enter"] = function(self) self:go(B) end
    cues["B.enter"] = function(self) self:go(A) end
    looping:remove_mask("disabled"))",
                        2),
            "A.exit " + entries + " | A.finalize " + entries);
  EXPECT_THAT(reports(), AllOf(HasSubstr("B -> A -> B"), HasSubstr("process.transition_loop")));
}

TEST_F(LuaScenario, s16_a_mask_freezes_a_wait) {
  actor("mask = 'pausable'");
  trace_after("once('A.code', function() return 10 end)", 1);
  EXPECT_EQ(run(3), "A.trans A.post | A.trans A.post | A.trans A.post");
  EXPECT_EQ(trace_after("tw.block('pausable')", 5), "| | | |");
  EXPECT_THAT(trace_after("tw.unblock('pausable')", 6), Not(HasSubstr("code")));
  EXPECT_EQ(run(1), "A.trans A.code A.post");
}

TEST_F(LuaScenario, s17_the_four_traversals) {
  family();
  execute(R"(function visit(order, with_top)
    local options = { top = named("R"), order = order, with_top = with_top, blocking = "npc" }
    tw.traverse(options, function(process) tw.trace(process:name()) end)
  end)");
  EXPECT_EQ(trace_after("visit('parents_first', true)", 0), "R A C D B");
  EXPECT_EQ(trace_after("visit('parents_first', false)", 0), "A C D B");
  EXPECT_EQ(trace_after("visit('children_first', true)", 0), "C D A B R");
  EXPECT_EQ(trace_after("visit('children_first', false)", 0), "C D A B");
  EXPECT_EQ(trace_after("named('A'):add_mask('npc') visit('parents_first', true)", 0), "R B");
}

TEST_F(LuaScenario, s18_a_broadcast_reaches_all_that_survive_it) {
  family();
  execute("handler = 'D'  once('A.on_event', function() named('C'):kill() end)");
  EXPECT_EQ(evaluate("return named('R'):broadcast(Ping)"), "true");
  EXPECT_EQ(run(0), "R.on_event A.on_event C.on_disable D.on_event B.on_event");
}

TEST_F(LuaScenario, s19_a_mailbox_reads_by_priority_and_keeps_the_newest_of_a_kind) {
  load(R"(
    tw.message("Xp", { fields = { amount = 0 } })
    tw.message("Coin")
    tw.message("Error")
    tw.process("Reader", { mailbox = { keep_only_newest = { "Xp" } } }))");
  EXPECT_EQ(trace_after(R"(
    local reader = tw.spawn("Reader")
    reader:mail("Xp", { amount = 10 })
    reader:mail("Coin")
    reader:mail("Xp", { amount = 20 })
    reader:mail("Error", nil, 1)
    reader:mail("Xp", { amount = 30 })
    for message, _, type in reader.mailbox.take, reader.mailbox do
      tw.trace(type)
      if message.amount then tw.trace(message.amount) end
    end)",
                        0),
            "Error Coin Xp 30");
}

TEST_F(LuaScenario, s20_a_pool_of_8_and_2_deals_2_in_any_10) {
  load("spawner = tw.shared('Spawner', { fields = { pool = tw.pool('squad') } })");
  Content content;
  const std::array<PoolWeight, 2> weights{{{"grunt", 8}, {"leader", 2}}};
  content.add_pool({.name = "squad", .cycle = spread_evenly(weights)});
  World dealing({.content = &content});
  const std::string draws = evaluate_in(dealing, R"(
    local draws = ""
    for _ = 1, 95 do draws = draws .. spawner.pool:draw():sub(1, 1) end
    return draws)");
  ASSERT_EQ(draws.size(), 95U) << draws;
  for (auto window = draws.begin(); window + 10 <= draws.end(); ++window) {
    EXPECT_EQ(std::count(window, window + 10, 'l'), 2);
  }
}

}  // namespace
}  // namespace tw::test
