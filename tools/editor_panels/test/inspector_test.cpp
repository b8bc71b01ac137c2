#include <tickwork/ui/controls.hpp>

#include "desk.hpp"

namespace tw::editor::test {
namespace {

const std::string tank_file = "prefabs/tank.prefab.json";

void add_from_list(Level& level, std::string_view name) {
  level.click("inspector.add");
  level.driver.type(name);
  level.driver.press("Enter");
  level.settle();
}

TEST(Inspector, shows_defaults_and_writes_only_what_is_changed) {
  Level level({"inspector"});
  level.select({"hero"});
  EXPECT_EQ(level.shown("installers.Health.max"), 100);
  level.fill("installers.Health.max", "999");
  EXPECT_EQ(level.stored("hero", "installers"), R"({"Health":{"max":255}})");
  level.click("reset:installers.Health.max");
  EXPECT_EQ(level.stored("hero", "installers"), R"({"Health":{}})");
  level.fill("rotation", "90");
  EXPECT_EQ(level.stored("hero", "rotation"), "1.5707964");
}

TEST(Inspector, numbers_typed_faster_than_they_land_are_kept_though_another_tab_is_shown) {
  Level level({"inspector"});
  level.select({"hero"});
  level.driver.fill("scale[0]", "3");
  level.driver.fill("scale[1]", "4");
  level.editor.open(tank_file);
  level.settle();
  EXPECT_EQ(level.stored("hero", "scale"), "[3,4]");
}

TEST(Inspector, a_value_that_the_schema_lacks_is_shown_and_survives_edits) {
  Level level({"inspector"});
  level.select({"hero"});
  EXPECT_EQ(level.shown("plugin_thing"), R"({"kept":true})");
  const ui::Widget& problems = level.ui.root().get("inspector.problems");
  ASSERT_TRUE(level.editor.update_until([&] { return !problems.children().empty(); }));
  level.driver.frame();
  EXPECT_THAT(level.driver.texts(), Contains(HasSubstr("'plugin_thing' is not one of")));
  level.fill("position[0]", "7");
  EXPECT_EQ(level.stored("hero", "position"), "[7,20]");
  EXPECT_EQ(level.stored("hero", "plugin_thing"), R"({"kept":true})");
  level.click("remove:plugin_thing");
  EXPECT_EQ(level.stored("hero", "plugin_thing"), "absent");
}

TEST(Inspector, an_override_is_reverted_or_applied_by_itself) {
  Level level({"inspector"});
  level.select({"guard"});
  level.fill("installers.Health.max", "50");
  level.click("reset:installers.Health.max");
  EXPECT_EQ(level.stored("guard", "installers"), "absent");
  EXPECT_EQ(level.shown("installers.Health.max"), 9);

  level.select({"guard/turret"});
  level.fill("sprite.layer", "3");
  level.click("sprite.visible");
  level.click("label:sprite.layer", MouseCode::right);
  level.click("Apply to the prefab");
  EXPECT_EQ(level.stored("turret", "sprite", tank_file), R"({"sheet":"art/hero","layer":3})");
  EXPECT_EQ(level.stored("guard", "overrides"), R"({"turret":{"sprite":{"visible":false}}})");
  level.click("entity.revert_overrides");
  EXPECT_EQ(level.stored("guard", "overrides"), "absent");
}

TEST(Inspector, an_instance_drops_and_restores_what_its_prefab_gives) {
  Level level({"inspector"});
  level.select({"guard"});
  level.click("remove:installers.Health");
  EXPECT_EQ(level.stored("guard", "installers"), R"({"Health":null})");
  level.click("Restore");
  EXPECT_EQ(level.stored("guard", "installers"), "absent");

  for (const char* const expected : {R"(["-enemy"])", "absent"}) {
    level.click("tags");
    level.click("enemy");
    EXPECT_EQ(level.stored("guard", "tags"), expected);
  }
}

TEST(Inspector, an_orphaned_override_is_named_and_kept_until_it_is_dropped) {
  Level level({"inspector"});
  level.editor.set("guard/turret", "sprite.layer", 2);
  level.editor.edit(
      "", Json::array({Json::object(
              {{"op", "remove_entity"}, {"document", tank_file}, {"entity", "turret"}})}));
  level.select({"guard"});
  EXPECT_THAT(level.driver.texts(), Contains("'turret' is overridden, but is not in the prefab"));
  level.click("Drop");
  EXPECT_EQ(level.stored("guard", "overrides"), "absent");
}

TEST(Inspector, one_number_of_many_entities_changes_in_one_step_and_leaves_the_others) {
  Level level({"inspector"});
  level.select({"hero", "cart"});
  EXPECT_EQ(level.ui.find("installers.Health.max"), nullptr);
  level.fill("position[0]", "10");
  EXPECT_EQ(level.stored("hero", "position"), "[10,20]");
  EXPECT_EQ(level.stored("cart", "position"), "[10,100]");
  add_from_list(level, "Health");
  EXPECT_EQ(level.stored("cart", "installers"), R"({"Health":{}})");
  level.undo();
  level.undo();
  EXPECT_FALSE(level.editor.document()->unsaved);
}

TEST(Inspector, a_list_keeps_its_default_items_when_one_is_edited) {
  Level level({"inspector"});
  level.select({"lamp"});
  add_from_list(level, "Guard");
  level.click("grow:process.fields.route");
  level.fill("process.fields.route[1].at[1]", "8");
  EXPECT_EQ(level.stored("lamp", "process"),
            R"({"type":"Guard","fields":{"route":[{"at":[5,5],"ticks":10},{"at":[0,8]}]}})");
  level.click("remove:process.fields.route[0]");
  EXPECT_EQ(level.shown("process.fields.route[0].ticks"), 30);
  level.click("process.type");
  level.click("Sentry");
  EXPECT_EQ(level.stored("lamp", "process"), R"("Sentry")");
}

TEST(Inspector, a_shape_shows_what_its_kind_uses_and_whatever_is_written) {
  Level level({"inspector"});
  level.select({"cart"});
  add_from_list(level, "Body");
  EXPECT_EQ(level.ui.find("body_2d.shapes[0].radius"), nullptr);
  level.fill("body_2d.shapes[0].size[0]", "5");
  level.click("body_2d.shapes[0].kind");
  level.click("circle");
  EXPECT_EQ(level.shown("body_2d.shapes[0].radius"), 8);
  EXPECT_EQ(level.shown("body_2d.shapes[0].size[0]"), 5);
}

TEST(Inspector, a_layer_is_switched_for_many_and_each_keeps_its_other_layers) {
  Level level({"inspector", "history"});
  level.editor.set("hero", "body_2d.layers", 1);
  level.editor.set("cart", "body_2d.layers", 6);
  level.select({"hero", "cart"});
  level.driver.click(level.ui.root().get("body_2d.layers").area().max() - Vec2{2, 2});
  level.driver.press("Right");
  level.driver.press("Space");
  level.settle();
  EXPECT_EQ(level.stored("hero", "body_2d"), R"({"layers":2147483649})");
  EXPECT_EQ(level.stored("cart", "body_2d"), R"({"layers":2147483655})");
  EXPECT_THAT(level.driver.texts(), Contains("Set body_2d.layers (2 entities)"));
}

TEST(Inspector, an_entity_or_an_asset_is_dragged_into_a_field) {
  Level level({"scene", "assets", "inspector"});
  level.select({"cart"});
  add_from_list(level, "target");
  level.drag("Герой", "values.target");
  EXPECT_EQ(level.stored("cart", "values"), R"({"target":"hero"})");
  add_from_list(level, "Sprite");
  EXPECT_EQ(level.ui.root().get("sprite.sheet").text(), "Choose one…");
  level.fill("assets.search", "hero");
  level.drag("asset:art/hero.png", "sprite.sheet");
  EXPECT_EQ(level.stored("cart", "sprite"), R"({"sheet":"art/hero"})");
}

TEST(Inspector, a_plugins_widgets_stand_beside_the_schemas_and_follow_the_value) {
  Level level({"inspector"});
  level.editor.add_inspector(
      {"installers.Health",
       [](Editor& /*editor*/, ui::Widget& root, const InspectorTarget& target) {
         root.add<ui::Label>(concat({target.entity, " ", to_string(target.value)}));
       }});
  level.select({"guard"});
  level.fill("installers.Health.max", "12");
  EXPECT_THAT(level.driver.texts(), Contains(R"(guard {"max":12})"));
}

TEST(Inspector, project_settings_are_edited_and_a_refused_one_shows_its_true_value) {
  Level level({"inspector"});
  level.click("Project settings");
  level.fill("tick_rate", "30");
  level.text_answer = "jump";
  level.click("grow:actions");
  level.click("grow:actions.jump.bindings");
  level.fill("actions.jump.bindings[0]", "no such key");
  EXPECT_EQ(level.stored("", "tick_rate", "project.json"), "30");
  EXPECT_EQ(level.stored("", "actions", "project.json"), R"({"jump":{"bindings":["key:space"]}})");
  EXPECT_EQ(level.notices.size(), 1U);
  EXPECT_EQ(level.shown("actions.jump.bindings[0]"), "key:space");
}

TEST(Keys, a_new_key_can_be_set_at_once_and_its_values_follow_a_rename) {
  Level level({"keys", "inspector"});
  level.fill("keys.name", "armour");
  level.select({"guard/turret"});
  add_from_list(level, "armour");
  level.fill("values.armour", "5");
  level.fill("key.name:armour", "plating");
  EXPECT_EQ(level.stored("", "keys", "project.json"), R"({"plating":"int"})");
  EXPECT_EQ(level.stored("guard", "overrides"), R"({"turret":{"values":{"plating":5}}})");

  level.select({});
  level.click("key.find:plating");
  EXPECT_THAT(level.editor.selection().entities, ElementsAre("guard/turret"));
  level.click("key.remove:plating");
  EXPECT_EQ(level.stored("", "keys", "project.json"), "{}");
  EXPECT_EQ(level.shown("values.plating"), "5");
}

}  // namespace
}  // namespace tw::editor::test
