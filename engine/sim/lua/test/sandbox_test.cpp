#include "script_world.hpp"

namespace tw::test {
namespace {

/// `Faulty` runs the global `misdeed`, between two that count ticks.
constexpr const char* faulty_script =
    R"(local Counter = tw.process("Counter", { fields = { ticks = 0 } })
local Counting = tw.state(Counter, "Counting")
function Counting:trans() self.ticks = self.ticks + #{ "allocates" } end
Ping = tw.message("Ping")
function Counter.on.Ping() if handler then handler() end end
local Faulty = tw.process("Faulty", { fields = { numbers = tw.list("int") } })
local Erring = tw.state(Faulty, "Erring")
function Erring:code()
  tw.next_tick()
  misdeed(self)
  tw.forever()
end
)";

class Sandbox : public ScriptWorld {
protected:
  /// Gives the reports. The misdeed starts on line 14.
  std::string commit(std::string_view misdeed) {
    load(concat({faulty_script, "function misdeed(self)\n", misdeed, "\nend"}),
         {.memory_mb = 2, .instructions_per_tick = 1'000'000});
    execute("before, faulty, after = tw.spawn('Counter'), tw.spawn('Faulty'), tw.spawn('Counter')");
    run(5);
    return reports();
  }

  void expect_only_the_faulty_ended() {
    EXPECT_EQ(evaluate("return before.ticks, faulty:alive(), after.ticks"), "5 false 5");
  }
};

TEST_F(Sandbox, an_error_gives_file_line_and_stack_and_stops_that_process_only) {
  EXPECT_EQ(
      commit("local function inner() return nil + 1 end\ninner()"),
      "error: tick 2, in Faulty#8 Erring.code: src/game.lua:14: attempt to perform arithmetic "
      "on a nil value\n    at src/game.lua:14, in inner\n    at src/game.lua:15, in misdeed\n"
      "    at src/game.lua:10 [lua.error]\n  The process was ended, and the game goes on.\n");
  expect_only_the_faulty_ended();
}

TEST_F(Sandbox, a_stale_process_handle_is_a_clear_error_though_its_slot_is_taken) {
  EXPECT_THAT(
      commit("local old = tw.spawn('Counter') old:kill() tw.spawn('Counter')\nold.ticks = 1"),
      AllOf(HasSubstr("src/game.lua:15: the process #10 has ended, so it has no 'ticks'"),
            HasSubstr("[lua.stale_handle]"), HasSubstr("handle:alive()")));
  expect_only_the_faulty_ended();
}

TEST_F(Sandbox, a_stale_entity_or_a_reference_into_one_is_a_clear_error) {
  load("");
  execute("entity = tw.create_entity() place = entity.transform entity:kill() tw.create_entity()");
  for (const char* use : {"return entity:position()", "return entity.transform",
                          "return place.scale", "place.rotation = 1", "entity.camera = {}"}) {
    EXPECT_THAT(evaluate(use), AllOf(HasSubstr("test.lua:1"), HasSubstr("has been killed"))) << use;
  }
  EXPECT_EQ(evaluate("return entity:alive(), entity:get('transform')"), "false nil");
}

struct Misdeed {
  const char* name;
  const char* code;
  const char* error;
};

class EachMisdeed : public Sandbox, public testing::WithParamInterface<Misdeed> {};

TEST_P(EachMisdeed, is_a_clear_error_and_the_game_goes_on) {
  EXPECT_THAT(commit(GetParam().code),
              AllOf(HasSubstr("src/game.lua:14: "), HasSubstr(GetParam().error)));
  expect_only_the_faulty_ended();
}

constexpr const char* endless = "[lua.too_many_instructions]";
constexpr const char* runaway = "more than their 2048 KiB of memory";

constexpr Misdeed misdeeds[] = {
    {"endless_loop", "while true do end", endless},
    {"loop_that_catches", "while true do pcall(function() while true do end end) end", endless},
    {"loop_in_a_coroutine", "coroutine.wrap(function() while true do end end)()", endless},
    {"loop_in_a_test", "tw.wait_until(function() while true do end end)", endless},
    {"loop_in_an_arm", "tw.all(tw.forever, function() while true do end end)", endless},
    {"loop_while_closing",
     "local _ <close> = setmetatable({}, { __close = function() while true do end end }) "
     "self:go('Erring')",
     endless},
    {"loop_of_sends", "while true do after:send(Ping) end", endless},
    {"loop_of_births", "while true do self:spawn('Counter') end", endless},
    {"slow_pattern", "('a'):rep(40):find(('a*'):rep(40) .. 'b')", endless},
    {"repeating_nothing", "string.rep('', math.maxinteger)", endless},
    {"growing_table", "local all = {} while true do all[#all + 1] = ('x'):rep(999) end", runaway},
    {"growing_string", "local text = 'x' while true do text = text .. text end", runaway},
    {"growing_global", "while true do hoard = { hoard } end", runaway},
    {"growing_field",
     "for _ = 1, 70 do for _ = 1, 999 do self.numbers[#self.numbers + 1] = 1 end end",
     "[lua.too_many_"},
    {"endless_recursion", "local function down() return 1 + down() end down()", "[lua."},
    {"endless_arms", "local function fork() tw.all(fork) end fork()", "[lua.too_many_arms]"},
    {"table_that_holds_itself", "local loop = {} loop[1] = loop tw.copy(loop)", "[lua.too_deep]"},
    {"wait_in_a_callback", "table.sort({ 1, 2 }, function() tw.wait(1) end)", "[lua.cannot_wait]"},
    {"error_with_a_table", "error({})", "an error was raised with a table"},
    {"misspelt_field", "self.numbres = {}", "Did you mean 'numbers'?"},
    {"misspelt_function", "tw.wiat(1)", "Did you mean 'wait'?"},
    {"misspelt_state", "self:go('Ering')", "Did you mean 'Erring'?"},
    {"wrong_type", "after.ticks = 0.5", "'ticks' must be a whole number (int32), not 0.5"},
    {"wrong_argument", "self:set_name(3)", "argument 1 of set_name must be a string, not 3"},
    {"late_declaration", "tw.tag('late')", "[lua.late_declaration]"},
};

INSTANTIATE_TEST_SUITE_P(Sandbox, EachMisdeed, testing::ValuesIn(misdeeds),
                         [](const auto& each) { return std::string(each.param.name); });

TEST_F(Sandbox, an_endless_handler_stops_the_receiver_and_not_the_sender) {
  EXPECT_THAT(commit("function handler() while true do end end\nafter:send(Ping)"),
              AllOf(HasSubstr("Counter#9"), HasSubstr(endless)));
  EXPECT_EQ(evaluate("return before.ticks, faulty:alive(), after:alive()"), "5 true false");
}

TEST_F(Sandbox, garbage_does_not_count_against_the_memory_limit) {
  EXPECT_EQ(commit("for _ = 1, 100 do local _ = ('x'):rep(1000):rep(100) end"), "");
}

TEST_F(Sandbox, a_full_world_fails_the_tick_whatever_a_script_catches_and_can_be_restored) {
  load(R"(tw.state(tw.process("Hoarder"), "Hoarding").code = function()
            local _ <close> = setmetatable({}, { __close = function() end })
            for _ = 1, 9000 do pcall(tw.create_entity, { name = "filler" }) end
          end)");
  World small({.memory_bytes = 1U << 20U});
  ASSERT_EQ(evaluate_in(small, "hoarder = tw.spawn('Hoarder')"), "");
  const Snapshot before = small.snapshot();
  EXPECT_THAT(text_of(small.step()), HasSubstr("[world.full]"));
  small.restore(before);
  EXPECT_EQ(evaluate_in(small, "hoarder:kill()"), "");
  EXPECT_EQ(text_of(small.step()), "");
}

TEST_F(Sandbox, there_is_no_file_clock_loading_or_collector) {
  load("");
  for (const char* code :
       {"io.open('x')", "os.time()", "os.clock()", "load('return 1')", "dofile('x')",
        "loadfile('x')", "package.loadlib('x', 'y')", "debug.getregistry()",
        "collectgarbage('count')", "string.dump(print)", "math.randomseed(1)",
        "setmetatable({}, { __gc = print })", "setmetatable({}, { __mode = 'k' })"}) {
    EXPECT_THAT(evaluate(code), HasSubstr("[lua.sandbox]")) << code;
  }
  EXPECT_THAT(evaluate("require('io')"), HasSubstr("[lua.unknown_module]"));
  EXPECT_THAT(failure_to_load("\x1bLuaT"), HasSubstr("[script.not_text]"));
}

TEST_F(Sandbox, a_failing_behaviour_is_switched_off) {
  load(R"(tw.behaviour("Brittle", { fields = { runs = 0 },
            update = function(self) self.runs = self.runs + 1 assert(self.runs < 2, "snap") end }))");
  execute("brittle = tw.create_entity():add_behaviour('Brittle')");
  run(5);
  EXPECT_THAT(reports(), AllOf(HasSubstr("src/game.lua:2: snap"), HasSubstr("switched off")));
  EXPECT_EQ(evaluate("return brittle.runs"), "2");
}

TEST_F(Sandbox, a_mistake_at_the_top_of_a_script_has_its_place) {
  const std::pair<const char*, const char*> cases[] = {
      {"local = 1", "[lua.syntax]"},
      {"while true do end", endless},
      {"tw.create_entity()", "cannot reach a world"},
      {"tw.spawn('Nobody')", "cannot reach a world"},
      {"require('game')", "[lua.require_loop]"},
      {"tw.process('P', { feilds = {} })", "Did you mean 'fields'?"},
      {"tw.process('two words')", "letters, digits and _"},
      {"tw.process('P') tw.process('P')", "declared twice"},
      {"tw.process('P', { mask = 'enemi' })", "Did you mean 'enemy'?"},
      {"tw.process('P', { fields = { path = {} } })", "tw.list"},
      {"tw.process('P', { fields = { at = tw.field('vec') } })", "Did you mean 'vec2'?"},
      {"tw.state(tw.process('P'), 'S').entre = print", "Did you mean 'enter'?"},
      {"tw.message('Hit') tw.process('P').on.Hti = function() end", "Did you mean 'Hit'?"},
      {"tw.message('M', { fields = { a = '', b = '', c = '' } })", "more than 40 bytes"},
      {"tw.message('M', { fields = { all = tw.list('int') } })", "cannot hold 'all'"},
      {"tw.command('C', { model = 'Nothing', apply = print })", "no model 'Nothing'"}};
  for (const auto& [code, error] : cases) {
    EXPECT_THAT(failure_to_load(concat({"\n", code})),
                AllOf(HasSubstr("src/game.lua:2: error"), HasSubstr(error)));
  }
}

TEST_F(Sandbox, a_mark_any_line_ending_and_any_script_read_like_clean_text) {
  const std::string utf16(
      "\xFF\xFE"
      "b\0=\0"
      "2\0\r\0\n\0",
      12);
  ASSERT_EQ(text_of(lua::load_scripts(
                {{"src/my level/größe.lua", "\xEF\xBB\xBFreturn [[日\r\n本\r語]]"},
                 {"src/a.lua", "a = require('my level.größe')\r\n\r\nfunction f() error('x') end"},
                 {"src/b.lua", utf16}})),
            "");
  EXPECT_EQ(evaluate("return a, b"), "日\n本\n語 2");
  EXPECT_THAT(evaluate("f()"), HasSubstr("src/a.lua:3: error: x"));
  EXPECT_THAT(text_of(lua::check_syntax({"src/c d.lua", "\r\nend"})), HasSubstr("src/c d.lua:2:"));
}

}  // namespace
}  // namespace tw::test
