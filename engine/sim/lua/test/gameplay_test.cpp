// What scripts can declare and do, alone and beside C++.

#include <fstream>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/key.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/input/tick_input.hpp>
#include <tickwork/lua/function.hpp>
#include <tickwork/lua/view.hpp>
#include <tickwork/model/model.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/map.hpp>

#include "script_world.hpp"

namespace tw::test {
namespace {

struct Greeting {
  Vec2 place;
  Entity about;
  TW_FIELDS(place, about)
};

struct Native : Process<Native> {
  struct Args {
    int luck = 1;
    TW_FIELDS(luck)
  };
  int luck = 0;
  Vector<int> rolls;
  Map<Name, float> odds;
  TW_FIELDS(luck, rolls, odds)

  struct Listening : State {
    static bool on_event(Native& self, const Greeting& greeting) {
      TW_ASSERT(self.luck != 13, "unlucky");
      current_message().envelope.sender.send(Greeting{greeting.place * 2, greeting.about});
      return true;
    }
  };
  struct Counting : State {
    static void enter(Native& self, int extra) { self.luck += extra; }
  };

  void init(const Args& arguments) {
    luck = arguments.luck;
    luck >= 0 ? go_later<Listening>() : go_later<Counting>(0);
  }
};
TW_REGISTER(Native)

struct Spin : Behaviour<Spin> {
  float speed = 1;
  TW_FIELDS(speed)
  void update(Entity entity) const { entity.set_rotation(entity.rotation() + speed); }
};
TW_REGISTER(Spin)

struct Tool : ModelObject {
  Tracked<int> wear = 0;
  TW_FIELDS(wear)
};
struct Shed : ModelObject {
  TrackedList<Tool> tools;
  TrackedMap<Name, int> stock;
  Owned<Tool> favourite;
  TW_FIELDS(tools, stock, favourite)
};
struct Restock : Command<Restock, Shed> {
  int nails = 0;
  TW_FIELDS(nails)
  void apply(Shed& shed) const { shed.stock.set("nails", nails); }
};

const Key<int> stamina{"stamina"};
// [function]
const tw::lua::Function tire{"Entity:tire(amount)", "Takes from its stamina, and gives the rest.",
                             [](tw::Entity entity, std::optional<int> amount) {
                               return entity.get(stamina) -= amount.value_or(1);
                             }};
// [/function]

using LuaGameplay = ScriptWorld;

TEST_F(LuaGameplay, lua_and_cpp_processes_start_read_and_message_each_other) {
  load(R"(
    local Host = tw.process("Host", { arguments = { luck = 0 } })
    local Hosting = tw.state(Host, "Hosting", { arguments = { guest = tw.field("process") } })
    function Host:init(arguments) self:go(Hosting, { guest = self:spawn("Native", arguments) }) end
    function Hosting:enter(arguments) guest = arguments.guest end
    function Hosting:code()
      tw.wait(2)
      entity = tw.create_entity()
      tw.trace(guest:send("Greeting", { place = { 1, 2 }, about = entity }))
      guest:go("Counting", { 10 })
      tw.wait(2)
      tw.trace(guest.luck)
      tw.forever()
    end
    function Host.on.Greeting(_, reply, sender, type)
      tw.trace(("%s %s %s"):format(type, reply.place, sender == guest and reply.about == entity))
    end)");
  execute("tw.spawn('Host', { luck = 7 })");
  EXPECT_EQ(run(5), "| | Greeting vec2(2, 4) true handled | | 17");
  EXPECT_EQ(evaluate(R"(
    guest.rolls = { 3, 1 }
    table.insert(guest.rolls, 2)
    table.sort(guest.rolls)
    guest.odds.win, guest.odds.lose = 0.25, 0.75
    guest.odds.lose = nil
    return table.concat(guest.rolls, ","), guest.odds.win, #guest.odds)"),
            "1,2,3 0.25 1");
}

TEST_F(LuaGameplay, a_fault_in_a_cpp_handler_fails_the_tick_as_it_would_without_lua) {
  load("tw.state(tw.process('Host'), 'Hosting').post = function() guest:send('Greeting') end");
  execute("guest = tw.spawn('Native', { luck = 13 }) tw.spawn('Host')");
  EXPECT_THAT(failure_of_next_tick(), AllOf(HasSubstr("Native#7"), HasSubstr("unlucky")));
}

TEST_F(LuaGameplay, each_wait_ends_when_and_as_it_should) {
  load(R"(
    tw.message("Knock", { fields = { times = 0 }, family = "Noise" })
    local Brief = tw.state(tw.process("Brief"), "Living")
    function Brief.code() tw.wait(1) end
    local function note(...) tw.trace(table.concat({ tw.tick(), ... }, ":")) end
    tw.state(tw.process("Waiter"), "Waiting").code = function(self)
      tw.wait(0)
      note(tostring(tw.wait_until(function() return tw.tick() == 3 end)))
      note(tostring(tw.wait_until(function() end, 2)))
      self:post("Knock", { times = 2 })
      note(tw.receive("Noise").times)
      note(tostring(tw.receive("any", 1) == nil))
      note(tw.end_of(self:spawn("Brief")))
      note(tw.first(tw.forever, function() tw.wait_seconds(0.05) end))
      tw.all(function() tw.wait(2) note("b") end, function() return tw.next_tick() end)
      note(tostring(pcall(tw.wait, 1)))
      coroutine.yield()
      note("end")
    end)");
  execute("tw.spawn('Waiter')");
  std::string notes = run(20);
  std::erase_if(notes, [](char letter) { return letter == '|' || letter == ' '; });
  EXPECT_EQ(notes, "3:true5:false6:27:true10:finished13:215:b16:true17:end");
}

TEST_F(LuaGameplay, records_lists_and_maps_are_places_and_assigning_copies) {
  load(R"(bag = tw.shared("Bag", { fields = {
            items = tw.list({ name = "", count = 1 }), prices = tw.map("int", tw.list("float")),
            spare = tw.optional({ count = 5 }), small = tw.field("int64", 1 << 40) } }))");
  EXPECT_EQ(evaluate(R"(
    table.insert(bag.items, { name = "rope" })
    table.insert(bag.items, 1, { name = "lamp", count = 2 })
    local first, kept = bag.items[1], tw.copy(bag.items[1])
    table.remove(bag.items, 1)
    bag.items = { bag.items[1], bag.items[1] }
    bag.items[2].count = 9
    return kept.name, first.name, first.count, #bag.items, bag.items[3], bag.small)"),
            "lamp rope 1 2 nil 1099511627776");
  EXPECT_EQ(evaluate(R"(
    bag.prices = { [7] = { 1.5 }, [-2] = {} }
    local keys = {}
    for key, prices in pairs(bag.prices) do keys[#keys + 1] = key .. "=" .. #prices end
    local before = bag.spare
    bag.spare = {}
    return table.concat(keys, " "), before, bag.spare.count)"),
            "-2=0 7=1 nil 5");
  const std::uint64_t before = world_.hash();
  EXPECT_THAT(evaluate("bag.items = { {}, { cuont = 1 } }"), HasSubstr("Did you mean 'count'?"));
  EXPECT_THAT(evaluate("bag.items[3] = 4"), HasSubstr("must be a table, not 4"));
  EXPECT_THAT(evaluate("bag.items[5] = {}"), HasSubstr("from 1 to 3"));
  EXPECT_THAT(evaluate("bag.items[1].name = '\\xff'"), HasSubstr("UTF-8"));
  EXPECT_EQ(world_.hash(), before);
  EXPECT_THAT(evaluate("local last = bag.items[2] bag.items[2] = nil return last.count"),
              HasSubstr("[lua.stale_reference]"));
}

TEST_F(LuaGameplay, vectors_are_values) {
  load("");
  EXPECT_EQ(evaluate("local v = tw.vec2(3, 4) return -v * 2 + { 1, 1 }, v:length(), v.y, "
                     "v == tw.vec2(3, 4), tw.vec3(1, 2, 3) / 2, tw.color('#ff0000').g"),
            "vec2(-5, -7) 5.0 4.0 true vec3(0.5, 1, 1.5) 0.0");
  EXPECT_THAT(evaluate("tw.vec2().x = 1"), HasSubstr("a vec2 cannot be changed"));
  EXPECT_THAT(evaluate("return tw.vec2() + 1"), HasSubstr("must be a vec2, not 1"));
}

TEST_F(LuaGameplay, a_scene_names_lua_types_beside_cpp_ones) {
  load(R"(
    tw.key("fuel", 10)
    tw.tag("lit")
    local Burn = tw.behaviour("Burn", { fields = { rate = 1 } })
    function Burn:update(entity) entity.fuel = entity.fuel - self:cost() end
    function Burn:cost() return self.rate * 2 end
    function Burn:dispose() tw.trace("dispose " .. self.rate) end
    tw.installer("Torch", { fields = { rate = 1 }, install = function(fields, entity)
      entity:add("fuel")
      entity.lit, entity.stamina = true, 5
      entity:add_behaviour(Burn, fields)
      entity:add_behaviour("Spin", { speed = 0.25 })
    end })
    tw.process("Bearer", { fields = { torch = tw.field("entity") } }))");
  Content content;
  content.add_scene("main", *parse_json(R"({"entities": [
    {"id": "torch", "installers": {"Torch": {"rate": 2}}},
    {"id": "hero", "process": {"type": "Bearer", "fields": {"torch": "torch"}}}]})",
                                        "main.scene.json"));
  World world({.content = &content});
  world.set_observer(&recorder_);
  ASSERT_EQ(text_of(load_scene(world, "main")), "");
  ASSERT_EQ(text_of(world.step().and_then([&] { return world.step(); })), "");
  EXPECT_EQ(evaluate_in(world, R"(
    torch = tw.find_by_id("hero"):owner().torch
    return torch.fuel, torch:rotation(), torch:tire(), torch:tire(3), tw.query("lit")[1] == torch)"),
            "2 0.5 4 1 true");
  EXPECT_THAT(evaluate_in(world,
                          "local burn = torch:behaviour('Burn')\n"
                          "torch:remove_behaviour('Burn') return burn.rate"),
              HasSubstr("no longer has its Burn"));
  EXPECT_EQ(recorder_.take(), "| dispose 2");
}

TEST_F(LuaGameplay, a_prefab_is_set_up_by_a_function_and_searched_for_with_one) {
  load("tw.key('team', 0)");
  Content content;
  content.add_prefab("post", *parse_json(R"({"footprint": {"radius": 1}})", "post.prefab.json"));
  content.add_data("teams", *parse_json(R"({"order": [2, 1, 1]})", "teams.json"));
  World world({.content = &content});
  EXPECT_EQ(evaluate_in(world, R"(
    for index, team in ipairs(tw.data("teams").order) do
      tw.spawn_prefab("post", { position = { 10 * index, 0 } }, function(post) post.team = team end)
    end
    local function is_ours(post) return post.team == 1 end
    return tw.find_closest({}):position(), tw.find_closest({}, is_ours):position(),
      #tw.find_all({ radius = 25 }), pcall(tw.spawn_prefab, "post", nil, function() error("no", 0) end))"),
            "vec2(10, 0) vec2(20, 0) 2 false no");
  EXPECT_THAT(evaluate_in(world, "tw.spawn_prefab('psot')"), HasSubstr("Did you mean 'post'?"));
  EXPECT_EQ(text_of(world.step()), "");
}

TEST_F(LuaGameplay, the_manuals_first_script_runs) {
  std::ifstream file(TICKWORK_SOURCE_DIR "/docs/lua.md");
  std::string line;
  std::string script;
  while (std::getline(file, line) && !line.starts_with("```lua")) continue;
  while (std::getline(file, line) && !line.starts_with("```")) script += line + "\n";
  load(script);
  execute("boss = tw.spawn('Boss')");
  run(61);
  EXPECT_EQ(evaluate("return boss:state_name(), boss.speed, boss:has_mask('enemy')"),
            "Rest 55.0 true");
  EXPECT_EQ(evaluate("return boss:send('Hit', { damage = 300 }), boss:alive()"), "handled false");
}

TEST_F(LuaGameplay, values_and_behaviours_survive_the_packing_of_their_stores) {
  load("tw.key('notes', tw.list('text')) tw.behaviour('Diary', { fields = { page = '' } })");
  execute(R"(all = {}
    for index = 1, 300 do
      all[index] = tw.create_entity()
      all[index].notes = { ("long enough for the heap"):rep(2) .. index }
      all[index]:add_behaviour("Diary", { page = "short" .. index })
    end
    for index = 1, 299 do all[index]:kill() end)");
  run(2);
  EXPECT_EQ(evaluate("return all[300].notes[1]:sub(-3), all[300]:behaviour('Diary').page"),
            "300 short300");
  World loaded;
  ASSERT_EQ(text_of(loaded.load(world_.to_json())), "");
  EXPECT_EQ(loaded.hash(), world_.hash());
}

constexpr const char* shop_script = R"(
  purse = tw.model("Purse", { fields = { gold = 10, bought = tw.list("name") } })
  Buy = tw.command("Buy", { model = purse, fields = { item = "", price = 0 }, from_players = true })
  function Buy.apply(command, model)
    table.insert(model.bought, command.item)
    model.gold = model.gold - command.price
    assert(command.item ~= "curse", "cursed")
    if model.gold < 0 then return tw.refuse("too_poor") end
  end
  function Buy.committed(command, _, player) tw.trace(command.item .. " " .. tostring(player)) end)";

TEST_F(LuaGameplay, a_command_commits_or_leaves_no_trace) {
  load(shop_script);
  EXPECT_EQ(evaluate("return tw.execute(Buy, { item = 'rope', price = 4 })"), "true");
  const std::uint64_t before = world_.hash();
  EXPECT_EQ(evaluate("return tw.execute(Buy, { item = 'ship', price = 99 })"), "false too_poor");
  EXPECT_EQ(evaluate("return tw.execute(Buy, { item = 'curse' })"), "false lua.error");
  EXPECT_THAT(reports(), HasSubstr("cursed"));
  EXPECT_THAT(evaluate("purse.gold = 99"), HasSubstr("[model.write_outside_command]"));
  EXPECT_EQ(world_.hash(), before);
  EXPECT_EQ(run(0), "rope nil");
  World loaded;
  ASSERT_EQ(text_of(loaded.load(world_.to_json())), "");
  EXPECT_EQ(evaluate_in(loaded, "return purse.gold, table.concat(purse.bought)"), "6 rope");
}

TEST_F(LuaGameplay, lua_commands_change_a_cpp_model_and_give_cpp_commands) {
  load(R"(shed = tw.model("Shed")
          tw.command("Tidy", { model = "Shed", apply = function(_, model)
            model.tools = { { wear = 1 }, { wear = 2 } }
            table.insert(model.tools, 1, { wear = 7 })
            model.favourite = model.tools[3]
            model.stock.screws, model.stock.nails = model.stock.nails + 1, nil
          end }))");
  EXPECT_EQ(evaluate("return tw.execute('Restock', { nails = 4 }), tw.execute('Tidy')"),
            "true true");
  EXPECT_EQ(to_json(*model<Shed>()),
            *parse_json(R"({"stock": {"screws": 5}, "favourite": {"wear": 2},
            "tools": [{"wear": 7}, {"wear": 1}, {"wear": 2}]})",
                        ""));
  EXPECT_EQ(evaluate("for name, count in pairs(shed.stock) do return name, count end"), "screws 5");
}

TEST_F(LuaGameplay, a_view_reads_the_world_and_changes_it_only_by_commands) {
  load(concat({shop_script, " game = tw.shared('Game', { fields = { level = 3 } })"}));
  lua::View view;
  EXPECT_THAT(text_of(view.load({{"view/bad.lua", "tw.tag('mine')"}})),
              HasSubstr("view/bad.lua:1: error: a view's script cannot declare the tag"));
  ASSERT_EQ(text_of(view.load({{"view/shop.lua", R"(tw.view("Shop", {
    update = function(price) tw.submit(Buy, { item = "cake", price = price + purse.gold // game.level }) end,
    cheat = function() game.level = 9 end,
    spawn = function() tw.create_entity() end }))"}})),
            "");
  EXPECT_TRUE(view.call(world_, "update", 2).empty());
  TickInput input;
  input.commands.push_back({.player = 1, .bytes = view.take_commands().at(0)});
  ASSERT_EQ(text_of(world_.step(input)), "");
  EXPECT_EQ(run(0), "cake 1");
  EXPECT_EQ(evaluate("return purse.gold"), "5");
  EXPECT_EQ(view.call(world_, "cheat").at(0).code, "world.read_only");
  EXPECT_TRUE(view.call(world_, "cheat").empty());
  EXPECT_EQ(view.call(world_, "spawn").at(0).place, (Place{"view/shop.lua", 4}));
  EXPECT_THAT(evaluate("tw.submit(Buy)"), HasSubstr("for views alone"));
}

TEST_F(LuaGameplay, functions_are_described_for_a_language_server) {
  const Json all = lua::describe_functions();
  const auto described = [&](std::string_view name) {
    return *std::ranges::find(all.items(), Json(name), [](auto& each) { return each.at("name"); });
  };
  EXPECT_EQ(described("tire"), *parse_json(R"({"owner": "tw.Entity", "name": "tire", "method": true,
    "description": "Takes from its stamina, and gives the rest.", "side": "both", "returns": "integer",
    "parameters": [{"name": "amount", "type": "integer", "optional": true}]})",
                                           ""));
  EXPECT_EQ(described("create_entity").at("parameters").size(), 1U);
  EXPECT_EQ(described("create_entity").at("returns"), Json("tw.Entity"));
}

}  // namespace
}  // namespace tw::test
