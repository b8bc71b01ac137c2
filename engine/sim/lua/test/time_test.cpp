// Determinism, rewinding, saving and reloading.

#include <tickwork/process/wait_lines.hpp>

#include "script_world.hpp"

namespace tw::test {
namespace {

/// All that it does hangs on locals, closures, table order, sorting, maths and chance.
constexpr const char* swarm_script = R"(
local total = tw.shared("Total", { fields = { sum = tw.field("double"), log = tw.list("text") } })
local Poke = tw.message("Poke", { fields = { force = 0.0 } })
tw.key("heat", 0.5)
local Cool = tw.behaviour("Cool", { fields = { rate = 0.9 } })
function Cool:update(entity) entity.heat = entity.heat * self.rate end

local Bee = tw.process("Bee", { fields = { at = tw.vec2(1, 0), seen = tw.map("name", "int") } })
local Flying = tw.state(Bee, "Flying")
local hive = {}
function Bee.on.Poke(self, poke) self.at = self.at:rotate(poke.force) end
function Flying:code()
  local own = coroutine.wrap(function()
    for step = 1, math.huge do coroutine.yield(math.sin(step) + step ^ 0.3 + math.log(step)) end
  end)
  self:entity():add("heat")
  self:entity():add_behaviour(Cool)
  for round = 1, math.random(3, 9) do
    hive[{}], hive[self] = self, self
    local order = {}
    for key, bee in pairs(hive) do
      if bee:alive() then order[#order + 1] = { bee = bee, rank = #order % 3 } else hive[key] = nil end
    end
    table.sort(order, function(a, b) return a.rank < b.rank end)
    order[#order // 2].bee:post(Poke, { force = own() })
    local winner = tw.first(function() tw.wait(tw.random("rest", 1, 4)) end,
                            function() tw.receive(Poke) end)
    self.seen["won " .. winner] = round
    total.sum = total.sum + own() * self.at.x
    local _ = ("garbage"):rep(3000)
  end
  table.insert(total.log, 1, ("%.3f %s"):format(total.sum, self))
  tw.create_entity():start(Bee)
  self:entity():kill()
end
)";

class LuaTime : public ScriptWorld {
protected:
  static void start_swarm(World& world) {
    ASSERT_EQ(evaluate_in(world, "for _ = 1, 8 do tw.create_entity():start('Bee') end"), "");
  }

  static std::vector<std::uint64_t> hashes(World& world, int tick_count) {
    std::vector<std::uint64_t> all;
    for (int tick = 0; tick < tick_count; ++tick) {
      EXPECT_EQ(text_of(world.step()), "");
      all.push_back(world.hash());
    }
    return all;
  }

  std::string reload(std::string source) {
    return text_of(lua::reload_scripts(world_, {{"src/game.lua", std::move(source)}}));
  }
};

TEST_F(LuaTime, suspended_coroutines_rewind_though_the_memory_is_scribbled_over) {
  load(swarm_script);
  start_swarm(world_);
  run(7);
  const Snapshot snapshot = world_.snapshot();
  const std::vector<std::uint64_t> first = hashes(world_, 60);
  world_.memory().scribble(0xAB);
  world_.restore(snapshot);
  EXPECT_EQ(hashes(world_, 60), first);
  EXPECT_EQ(evaluate("return #tw.query('heat') > 0"), "true");
}

TEST_F(LuaTime, addresses_stray_bytes_and_the_collector_change_no_hash) {
  load(swarm_script);
  start_swarm(world_);
  // A third of this is so little that it collects at other times.
  World other({.memory_bytes = 1U << 20U});
  other.memory().fill_new_blocks_with(0xCD);
  start_swarm(other);
  const std::vector<std::uint64_t> all = hashes(world_, 120);
  EXPECT_EQ(hashes(other, 120), all);
  EXPECT_GT(world_.to_json().at("lua").at("Total").at("log").size(), 20U);
  EXPECT_EQ(to_hex(all.back()), "98bf4f086db940bb") << "the same on every toolchain";
}

TEST_F(LuaTime, a_table_is_walked_by_its_keys_whatever_its_past) {
  load("");
  EXPECT_EQ(evaluate(R"(
    local older, newer, words = {}, function() end, {}
    local mixed = { [newer] = "newer", [true] = "true", b = "b", [2.5] = "2.5", [older] = "older",
                    a = "a", [10] = "10", [-1] = "-1", [tw.vec2(1, 2)] = "vec2" }
    for _, word in pairs(mixed) do words[#words + 1] = word end
    for _, word in next, mixed do assert(table.remove(words, 1) == word) words[#words + 1] = word end
    local holed = {}
    holed[4], holed[2], holed[1] = 4, 2, 1
    return table.concat(words, " "), #holed == #{ 1, 2, nil, 4 })"),
            "-1 2.5 10 a b true vec2 older newer true");
}

TEST_F(LuaTime, numbers_are_printed_parsed_and_worked_out_without_the_c_library) {
  load("");
  EXPECT_EQ(
      evaluate("return 0/0, -(0/0), 1e100, 0.1, 2^53, 10^-2, tonumber('0x1p4'), 1/0, 7 // 2.0"),
      "nan nan 1e+100 0.1 9.007199254741e+15 0.01 16.0 inf 3.0");
  EXPECT_EQ(evaluate("return ('%+08.2f|%-7.1e|%g'):format(3.14159, 1500, 1e-5), math.log(8, 2)"),
            "+0003.14|1.5e+03|1e-05 3.0");
  EXPECT_EQ(evaluate("return math.abs(math.exp(math.log(7.5)) - 7.5) < 1e-14, math.sqrt(2.25)"),
            "true 1.5");
}

TEST_F(LuaTime, declared_state_is_saved_and_loads_to_the_same) {
  load(swarm_script);
  start_swarm(world_);
  run(30);
  Json saved = world_.to_json();
  World first;
  World second;
  ASSERT_EQ(text_of(first.load(saved)), "");
  ASSERT_EQ(text_of(second.load(saved)), "");
  Json loaded = first.to_json();
  for (Json* state : {&saved, &loaded}) {
    for (JsonMember& process : state->at("processes").members()) {
      if (process.value.is_object()) process.value.erase("wait");
    }
  }
  EXPECT_EQ(loaded, saved);
  EXPECT_EQ(first.hash(), second.hash());
}

TEST_F(LuaTime, each_field_but_a_cosmetic_one_is_in_the_hash) {
  load(R"(all = tw.shared("All", { fields = { number = 0, list = tw.list({ flag = false }),
            map = tw.map("text", "vec3"), maybe = tw.optional("color"), glow = tw.cosmetic(0) } })
          tw.key("armour", { plates = 1 }))");
  execute("entity = tw.create_entity()  entity:add('armour')");
  for (const char* change : {"all.number = 1", "all.list[1] = {}", "all.list[1].flag = true",
                             "all.map.key = { 1, 2, 3 }", "all.maybe = '#ff0000'",
                             "all.map.key = nil", "entity.armour.plates = 2"}) {
    const std::uint64_t before = world_.hash();
    execute(change);
    EXPECT_NE(world_.hash(), before) << change;
  }
  const std::uint64_t before = world_.hash();
  execute("all.glow = 1");
  EXPECT_EQ(world_.hash(), before);
}

constexpr const char* walker_script = R"(
  tw.key("coins", 0)
  local Walker = tw.process("Walker", { fields = { steps = 0, old = true } })
  local Walking = tw.state(Walker, "Walking", { fields = { stride = 1 } })
  function Walking:enter() tw.trace("enter") self:entity().coins = 7 end
  function Walking:code() while true do self.steps = self.steps + self.stride tw.next_tick() end end)";

TEST_F(LuaTime, a_reload_runs_the_new_code_on_the_old_state) {
  load(walker_script);
  execute("tw.create_entity():start('Walker')");
  run(3);
  ASSERT_EQ(reload(R"(
    tw.tag("added")
    tw.key("coins", 0)
    local Walker = tw.process("Walker", { fields = { steps = 0, new = "default" } })
    local Walking = tw.state(Walker, "Walking", { fields = { stride = 50 } })
    function Walking:enter() tw.trace("enter") end
    function Walking:code() self.steps = self.steps + 100 * self.stride tw.forever() end)"),
            "");
  EXPECT_EQ(run(2), "|");
  EXPECT_EQ(evaluate("local walker = tw.find_process({ type = 'Walker' })\n"
                     "return walker.steps, walker.new, walker:entity().coins"),
            "103 default 7");
}

TEST_F(LuaTime, after_a_failed_reload_the_old_code_runs_on_untouched) {
  load(walker_script);
  execute("walker = tw.create_entity():start('Walker')");
  run(3);
  EXPECT_THAT(reload("\nfunction"), HasSubstr("src/game.lua:2"));
  EXPECT_THAT(reload("tw.process('Walker') error('late')"), HasSubstr("late"));
  EXPECT_THAT(reload("tw.key('other', 0) tw.process('Walker')"), HasSubstr("no state 'Walking'"));
  EXPECT_EQ(reload(walker_script), "");
  execute("tw.create_entity():start('Walker')");
  run(2);
  EXPECT_EQ(evaluate("return walker.steps, walker:entity().coins"), "5 7");
}

TEST_F(LuaTime, editing_code_again_and_again_uses_up_no_types) {
  load(walker_script);
  const Type* first = &find_process_type("Walker")->fields();
  ASSERT_EQ(reload(concat({walker_script, " -- edited"})), "");
  EXPECT_EQ(&find_process_type("Walker")->fields(), first);
}

TEST_F(LuaTime, a_world_of_earlier_scripts_says_so) {
  load(walker_script);
  execute("");
  load(concat({walker_script, " -- edited"}));
  ProcessBase* walker = activate(*find_process_type("Walker")).get();
  walker->schedule_init_from_entity();
  EXPECT_THAT(failure_of_next_tick(), HasSubstr("[lua.stale_world]"));
}

TEST_F(LuaTime, a_debugger_is_told_the_lines_at_which_code_waits) {
  load(R"(local function rest()
            tw.wait(9) end
          tw.state(tw.process("Sleeper"), "Asleep").code = function()
            tw.all(function()
              rest() end) end)");
  execute("tw.spawn('Sleeper')");
  run(1);
  std::string lines;
  for (const SourceLine& line :
       wait_lines(*find_process({.type = find_process_type("Sleeper")}).get())) {
    lines += concat({line.file, ':', line.line, ' '});
  }
  EXPECT_EQ(lines, "src/game.lua:4 src/game.lua:5 src/game.lua:2 ");
}

}  // namespace
}  // namespace tw::test
