#include <tickwork/entity/installer.hpp>
#include <tickwork/entity/proxy.hpp>
#include <tickwork/entity/scene_member.hpp>
#include <tickwork/entity/spatial.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

struct Guard : Process<Guard> {
  int alertness = 1;
  Entity ward;
  TW_FIELDS(alertness, ward)
  struct Watching : State {};
  void init() {
    note({entity().name(), ':', alertness});
    go_later<Watching>();
  }
};
TW_REGISTER(Guard)

struct Mourner : Process<Mourner> {
  struct Waiting : State {};
  void init() { go_later<Waiting>(); }
  void on_disable() { create_entity({.name = "wreath"}); }
};

struct Announce : Behaviour<Announce> {
  int loudness = 0;
  TW_FIELDS(loudness)
  void init(Entity entity) const { note({"init:", entity.get(health), '/', loudness}); }
  void enable(Entity /*entity*/) { note({"enable"}); }
};

struct Sturdy : Installer<Sturdy> {
  int max = 10;
  int plate = 0;
  TW_FIELDS(max, plate)
  void install(Entity entity) const {
    entity.set(health, max);
    entity.set(armour, plate);
    entity.add_behaviour<Announce>();
  }
};
TW_REGISTER(Sturdy)

struct Needy : Installer<Needy> {
  void install(Entity entity) const { entity.get(velocity).x = 1; }
};
TW_REGISTER(Needy)

struct Blink : ProxyInterface<Blink> {
  virtual void blink() {}
};
struct HideMuzzle : Proxy<HideMuzzle, Blink> {
  void blink() override { set_visible(entity.slot("muzzle"), false); }
};
TW_REGISTER(HideMuzzle)

struct Lamp {
  int watts = 40;
  int hue = 0;
  TW_FIELDS(watts, hue)
};
const Key<Lamp> lamp{detail::Builtin{}, "tw:lamp"};
const detail::SceneMember lamp_member(lamp, [](Entity entity) -> Result<> {
  if (entity.get(lamp).watts > 0) return {};
  const AllowHeap allow;
  return failure({.code = "lamp.dark", .message = "a lamp needs power"});
});

constexpr std::string_view tank_prefab = R"({
  "format": 1, "id": "hull",
  "sprite": {"sheet": "art/hero", "clip": "run", "layer": 2},
  "footprint": {"radius": 4}, "tags": ["enemy"],
  "installers": {"Sturdy": {"max": 100, "plate": 5}},
  "process": {"type": "Guard", "fields": {"alertness": 2, "ward": "turret"}},
  "slots": {"muzzle": "turret"}, "proxies": {"Blink": "HideMuzzle"},
  "children": [{"id": "turret", "position": [0, -4], "values": {"target": "hull"},
                "sprite": {"sheet": "art/hero", "frame": "portrait"}}]})";

class Scenes : public WorldTest {
protected:
  Scenes() { prefab("tank", tank_prefab); }

  void prefab(std::string_view name, std::string_view text) {
    content.add_prefab(Name::intern(name), json_of(text, concat({name, ".prefab.json"})));
  }
  void scene(std::string_view name, std::string_view entities) {
    content.add_scene(Name::intern(name), json_of(concat({"{\"entities\": [\n", entities, "]}"}),
                                                  concat({name, ".scene.json"})));
  }
  void load(std::string_view entities) {
    scene("main", entities);
    const Result<> outcome = load_scene(world, "main");
    ASSERT_TRUE(outcome) << to_string(outcome.error());
  }
  std::string mistakes_in(std::string_view entities) {
    scene("main", entities);
    std::string text;
    for (const Diagnostic& problem : check_scenes(content)) text += to_string(problem) + "\n";
    return text;
  }
};

TEST_F(Scenes, take_members_that_other_modules_define) {
  prefab("post", R"({"lamp": {"watts": 60, "hue": 3}})");
  load(R"({"id": "a", "prefab": "post", "lamp": {"hue": 5}},
          {"id": "b", "prefab": "post", "lamp": null})");
  save_and_load();
  EXPECT_EQ(find_by_id("a").get(lamp).watts, 60);
  EXPECT_EQ(find_by_id("a").get(lamp).hue, 5);
  EXPECT_FALSE(find_by_id("b").has(lamp));
  EXPECT_THAT(mistakes_in(R"({"lamp": {"watts": 0}})"), HasSubstr(":2:10: error: a lamp needs"));
  EXPECT_THAT(mistakes_in(R"({"lampe": {}})"), HasSubstr("Did you mean 'lamp'?"));
}

TEST_F(Scenes, place_an_entity_in_3d_when_given_three_numbers) {
  load(R"({"position": [1, 2, 3], "rotation": [0, 1.5707964, 0], "scale": [2, 2, 2],
           "children": [{"id": "tip", "position": [0, 0, 1]}]})");
  const Entity tip = find_by_id("tip");
  EXPECT_LT(distance(tip.position_3d(), Vec3{3, 2, 3}), 1e-5F);
  tip.set_position_3d({1, 2, 1});
  EXPECT_LT(distance(tip.transform_3d().position, Vec3{1, 0, 0}), 1e-5F);
}

TEST_F(Scenes, birth_processes_on_the_next_tick_in_scene_order_with_references_either_way) {
  load(R"({"id": "b", "position": [1, 2], "process": {"type": "Guard", "fields": {"ward": "a"}}},
          {"id": "a", "name": "Ann", "process": "Guard", "values": {"target": "b"}})");
  EXPECT_EQ(take_journal(), "");
  save_and_load();
  step();
  EXPECT_EQ(take_journal(), "b:1 Ann:1");
  EXPECT_EQ(find_by_id("b").position(), (Vec2{1, 2}));
  EXPECT_EQ(find_by_id("b").process<Guard>()->ward, find_by_id("a"));
  EXPECT_EQ(find_entity("Ann").read(target), find_by_id("b"));
  EXPECT_EQ(current_scene(), Name("main"));
  EXPECT_TRUE(find_by_id("a").owner()->mask().has(mask::pausable));
}

TEST_F(Scenes, a_spawned_prefab_is_whole_before_any_init_and_uses_no_heap) {
  Entity tank;
  in_tick([&] {
    spawn_prefab("tank");
    tank =
        spawn_prefab("tank", {.position = Vec2{10, 10}}, [](Entity born) { born.set(health, 7); });
    tank.proxy(&Blink::blink);
  });
  EXPECT_EQ(take_journal(), "init:100/0 enable init:7/0 enable");
  const Entity turret = tank.child("turret");
  EXPECT_EQ(turret.position(), (Vec2{10, 6}));
  EXPECT_EQ(turret.read(target), tank);
  EXPECT_EQ(turret.sprite().frame, 3);
  EXPECT_FALSE(turret.sprite().visible);
  EXPECT_EQ(tank.process<Guard>()->ward, turret);
  EXPECT_EQ(tank.prefab(), Name("tank"));
  EXPECT_TRUE(tank.has(enemy));
  EXPECT_THAT(fault_of([] { spawn_prefab("tnak"); }), HasSubstr("Did you mean 'tank'?"));
}

TEST_F(Scenes, an_instance_changes_only_what_it_states) {
  load(R"({"id": "t", "prefab": "tank", "sprite": {"layer": 5}, "tags": ["-enemy", "frozen"],
           "installers": {"Sturdy": {"max": 250}}, "behaviours": {"Announce": {"loudness": 3}},
           "footprint": null, "process": {"fields": {"alertness": 9}},
           "overrides": {"turret": {"sprite": {"tint": "#ff0000"}, "values": {"target": "u/turret"}}},
           "children": [{"id": "flag"}]},
          {"id": "u", "prefab": "tank", "values": {"health": 1}, "process": null})");
  EXPECT_EQ(take_journal(), "init:250/3 init:1/0 enable enable");
  const Entity tank = find_by_id("t");
  const Entity turret = find_by_id("t/turret");
  EXPECT_EQ(tank.sprite().layer, 5);
  EXPECT_EQ(tank.sprite().clip, Name("run"));
  EXPECT_EQ(tank.read(armour), 5);
  EXPECT_TRUE(tank.has(frozen) && !tank.has(enemy) && !tank.has(builtin::footprint));
  EXPECT_EQ(tank.process<Guard>()->alertness, 9);
  EXPECT_EQ(tank.process<Guard>()->ward, turret);
  EXPECT_THAT(tank.children(), ElementsAre(turret, find_by_id("flag")));
  EXPECT_EQ(turret.sprite().tint, Color::rgb(0xff0000));
  EXPECT_EQ(turret.read(target), find_by_id("u").first_child());
  EXPECT_FALSE(find_by_id("u").owner());
}

TEST_F(Scenes, overrides_reach_through_nested_and_extended_prefabs_and_the_outermost_wins) {
  prefab("heavy", R"({"prefab": "tank", "slots": {"top": "turret"},
                      "overrides": {"turret": {"values": {"health": 1, "armour": 1}}}})");
  prefab("convoy",
         R"({"children": [{"id": "lead", "prefab": "heavy"}, {"id": "rear", "prefab": "heavy"}]})");
  load(R"({"id": "c", "prefab": "convoy", "overrides": {
           "lead/turret": {"values": {"health": 2}},
           "rear": {"installers": {"Sturdy": null}}, "rear/turret": null}})");
  const Entity turret = find_by_id("c/lead/turret");
  EXPECT_EQ(turret.read(health), 2);
  EXPECT_EQ(turret.read(armour), 1);
  EXPECT_EQ(find_by_id("c/lead").slot("top"), turret);
  const Entity rear = find_by_id("c/rear");
  EXPECT_FALSE(rear.has(health));
  EXPECT_EQ(rear.first_child(), Entity());
  EXPECT_EQ(rear.process<Guard>()->ward, Entity());
}

TEST_F(Scenes, an_override_follows_a_moved_child_and_is_reported_once_that_is_deleted) {
  const std::string_view instance =
      R"({"id": "t", "prefab": "cart", "overrides": {"lamp": {"values": {"health": 4}}}})";
  prefab("cart",
         R"({"children": [{"id": "pole", "children": [{"id": "lamp", "name": "light"}]}]})");
  load(instance);
  EXPECT_EQ(find_by_id("t").child("pole/light").read(health), 4);
  prefab("cart", R"({"children": [{"id": "pole"}]})");
  EXPECT_THAT(mistakes_in(instance),
              HasSubstr("main.scene.json:2:45: error: the override of 'lamp' is orphaned"));
}

TEST_F(Scenes, a_key_that_only_the_project_declares_can_be_set_and_saved) {
  content.add_key({.name = "rally", .type = "vec2"});
  load(R"({"id": "a", "values": {"rally": [3, 4]}})");
  save_and_load();
  const Json state = world.to_json();
  EXPECT_EQ(**find_at_path(state, "entities.a#1.values.rally"), Json::array({3, 4}));
}

TEST_F(Scenes, each_mistake_has_a_place_a_code_and_a_remedy) {
  struct Case {
    std::string_view entity, column, code, remedy;
  };
  for (const Case& wrong : std::initializer_list<Case>{
           {R"({"process": "Gaurd"})", "13", "scene.unknown_process", "'Guard'?"},
           {R"({"process": {"type": "Guard", "fields": {"wrad": null}}})", "42", "unknown_field",
            "'ward'?"},
           {R"({"process": {"fields": {}}})", "13", "scene.unknown_process", "Write"},
           {R"({"values": {"helth": 1}})", "13", "scene.unknown_key", "'health'?"},
           {R"({"values": {"health": "abc"}})", "23", "wrong_type", "whole number"},
           {R"({"id": "ann", "values": {"target": "anne"}})", "36", "scene.unknown_id", "'ann'?"},
           {R"({"installers": ["Sturdi"]})", "17", "scene.unknown_installer", "'Sturdy'?"},
           {R"({"installers": {"Sturdy": {"mx": 1}}})", "28", "unknown_field", "'max'?"},
           {R"({"installers": ["Needy"]})", "17", "entity.missing_value", "'velocity'"},
           {R"({"behaviours": {"Anounce": {}}})", "17", "scene.unknown_behaviour", "'Announce'?"},
           {R"({"tags": ["enemey"]})", "11", "scene.unknown_tag", "'enemy'?"},
           {R"({"prefab": "tanks"})", "12", "scene.unknown_prefab", "'tank'?"},
           {R"({"sprite": {"sheet": "art/hera"}})", "22", "scene.unknown_sheet", "'art/hero'?"},
           {R"({"sprite": {"sheet": "art/hero", "clip": "runs"}})", "42", "scene.unknown_clip",
            "'run'?"},
           {R"({"sprite": {"sheet": "art/hero", "frame": 4}})", "43", "scene.unknown_frame",
            "has 4"},
           {R"({"sprite": "art/hero"})", "12", "wrong_type", "sheet"},
           {R"({"postion": [1, 2]})", "2", "unknown_key", "'position'?"},
           {R"({"position": ["nan", 2]})", "14", "scene.bad_number", "finite"},
           {R"({"camera": {"zoom": 0}})", "12", "scene.bad_number", "zoom"},
           {R"({"proxies": {"Blink": "HideMuzle"}})", "23", "scene.unknown_proxy", "'HideMuzzle'?"},
           {R"({"id": "a"}, {"id": "a"})", "21", "scene.duplicate_id", "line 2"},
           {R"({"id": 7})", "8", "wrong_type", "text"},
           {R"({"children": {}})", "14", "wrong_type", "list"},
           {R"(3)", "1", "wrong_type", "object"}}) {
    const std::string text = mistakes_in(wrong.entity);
    EXPECT_THAT(text, testing::StartsWith(concat({"main.scene.json:2:", wrong.column, ": error"})));
    EXPECT_THAT(text, testing::AllOf(HasSubstr(wrong.code), HasSubstr(wrong.remedy)));
    EXPECT_EQ(check_scenes(content).size(), 1U) << text;
    const std::uint64_t before = world.hash();
    EXPECT_FALSE(load_scene(world, "main")) << wrong.entity;
    EXPECT_EQ(world.hash(), before);
  }
  EXPECT_EQ(mistakes_in(R"({"prefab": "tank"})"), "");
}

TEST_F(Scenes, a_prefab_may_not_reuse_the_id_of_a_child_that_it_inherits) {
  prefab("cart", R"({"id": "self", "children": [{"id": "wheel"}]})");
  prefab("wagon", R"({"id": "self", "prefab": "cart", "children": [{"id": "wheel"}]})");
  EXPECT_THAT(mistakes_in(""),
              HasSubstr("wagon.prefab.json:1:54: error: the ID 'wheel' is also used in 'cart'"));
  prefab("wagon", R"({"id": "self", "prefab": "cart", "children": [{"id": "roof"}]})");
  EXPECT_EQ(mistakes_in(""), "");
}

TEST_F(Scenes, a_prefab_cycle_shows_its_chain) {
  prefab("egg", R"({"children": [{"prefab": "hen"}]})");
  prefab("hen", R"({"prefab": "egg"})");
  EXPECT_THAT(mistakes_in(""), HasSubstr("hen.prefab.json:1:12: error: a prefab contains itself: "
                                         "egg -> hen -> egg"));
}

TEST_F(Scenes, prefabs_that_multiply_without_bound_are_refused) {
  for (int level = 0; level < 12; ++level) {
    std::string children = "{}";
    for (int copy = 0; copy < 10 && level > 0; ++copy) {
      children += concat({R"(, {"prefab": "p)", level - 1, "\"}"});
    }
    prefab(concat({'p', level}), concat({"{\"children\": [", children, "]}"}));
  }
  scene("main", R"({"prefab": "p11"})");
  const Result<> outcome = load_scene(world, "main");
  ASSERT_FALSE(outcome);
  EXPECT_THAT(outcome.error().code, testing::AnyOf("scene.too_large", "world.full"));
}

TEST_F(Scenes, a_change_of_scene_waits_for_the_end_of_the_tick_and_spares_the_persistent) {
  scene("next", R"({"id": "boss", "prefab": "tank"})");
  load(
      R"({"id": "hero", "mask": ["persistent"], "process": "Guard", "children": [{"id": "hat", "process": "Guard"}]},
          {"id": "cart", "position": [5, 0], "process": "Guard",
           "children": [{"id": "pet", "mask": ["persistent"]}]})");
  const ProcessHandle director = spawn<Mourner>();
  const ProcessHandle music = spawn<Mourner>({.parent = director, .mask = mask::persistent});
  const Entity hero = find_by_id("hero");
  const Entity cart = find_by_id("cart");
  const Entity pet = find_by_id("pet");
  in_tick([&] {
    change_scene("next");
    EXPECT_TRUE(cart.alive());
  });
  EXPECT_FALSE(cart.alive() || director.alive() || find_entity("wreath").alive());
  EXPECT_TRUE(music.alive() && hero.owner().alive() && hero.first_child().owner().alive());
  EXPECT_EQ(pet.position(), (Vec2{5, 0}));
  EXPECT_TRUE(find_by_id("boss").alive());

  in_tick([] { change_scene("main"); });
  EXPECT_EQ(find_by_id("hero"), hero);
  EXPECT_EQ(find_by_id("pet"), pet);
  EXPECT_EQ(entity_count(), 4U);
  EXPECT_THAT(fault_of([] { change_scene("nxet"); }), HasSubstr("Did you mean 'next'?"));
}

TEST_F(Scenes, kill_can_be_followed_by_another_birth) {
  load(R"({"id": "a"}, {"id": "t", "prefab": "tank", "values": {"target": "a"}})");
  const Entity old = find_by_id("t");
  old.kill();
  EXPECT_EQ(find_by_id("t"), Entity());
  Entity reborn;
  in_tick([&] { reborn = rebirth("t"); });
  EXPECT_NE(reborn, old);
  EXPECT_EQ(reborn.read(target), find_by_id("a"));
  EXPECT_TRUE(reborn.owner().alive());
  EXPECT_EQ(entity_count(), 3U);
}

TEST_F(Scenes, a_reload_rebirths_what_changed_and_what_refers_to_it_and_nothing_else) {
  const std::string_view unchanged = R"({"id": "fan", "values": {"target": "moved"}},
      {"id": "same", "values": {"health": 1}}, {"id": "slain"}, {"id": "t", "prefab": "tank"})";
  load(concat({unchanged, R"(, {"id": "moved"}, {"id": "deleted"})"}));
  const Entity same = find_by_id("same");
  const Entity tank = find_by_id("t");
  const Entity spawned = create_entity();
  same.set(health, 2);
  find_by_id("slain").kill();
  step();
  save_and_load();

  scene("main", concat({unchanged, R"(, {"id": "moved", "position": [9, 9]}, {"id": "added"})"}));
  ASSERT_TRUE(reload_scene(world));
  EXPECT_EQ(same.read(health), 2);
  EXPECT_TRUE(tank.alive() && spawned.alive() && find_by_id("added").alive());
  EXPECT_FALSE(find_by_id("deleted").alive() || find_by_id("slain").alive());
  EXPECT_EQ(find_by_id("fan").read(target).position(), (Vec2{9, 9}));

  prefab("tank", R"({"values": {"armour": 8}})");
  ASSERT_TRUE(reload_scene(world));
  EXPECT_FALSE(tank.alive());
  EXPECT_EQ(find_by_id("t").read(armour), 8);

  const std::uint64_t before = world.hash();
  scene("main", R"({"values": {"helth": 1}})");
  EXPECT_FALSE(reload_scene(world));
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace tw::test
