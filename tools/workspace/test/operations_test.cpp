#include "support.hpp"

namespace tw::test {
namespace {

TEST_F(Editing, a_value_comes_back_when_the_removal_of_its_installer_is_undone) {
  edit(R"({"op": "set", "entity": "hero", "path": "installers.Health.max", "value": 40})");
  edit(R"({"op": "remove", "entity": "hero", "path": "installers.Health"})");
  EXPECT_THAT(read("hero"), Not(HasSubstr("installers")));
  ASSERT_TRUE(workspace->undo("test"));
  save();
  restart();
  EXPECT_THAT(read("hero"), HasSubstr(R"("installers":{"Health":{"max":40}})"));
}

TEST_F(Editing, a_wrong_argument_says_what_is_allowed_and_changes_nothing) {
  const auto set = [&](std::string_view path, std::string_view value) {
    return refusal(concat(
        {R"({"op": "set", "entity": "hero", "path": "name", "value": "changed"},)",
         R"({"op": "set", "entity": "hero", "path": ")", path, R"(", "value": )", value, "}"}));
  };
  EXPECT_THAT(set("installers.Health.mx", "1"),
              AllOf(HasSubstr("operation 1"), HasSubstr("Did you mean 'max'?")));
  EXPECT_THAT(set("installers.Health.max", R"("abc")"), HasSubstr("a whole number from 0 to 255"));
  EXPECT_THAT(set("installers.Health.max", "256"), HasSubstr("from 0 to 255"));
  EXPECT_THAT(set("values.armour", "1.5"), HasSubstr("a whole number"));
  EXPECT_THAT(set("values.scor", "1"), HasSubstr("Did you mean 'score'?"));
  EXPECT_THAT(set("values.target", R"("gaurd")"), HasSubstr("Did you mean 'guard'?"));
  EXPECT_THAT(set("values.target", R"("guard/turet")"), HasSubstr("Did you mean 'turret'?"));
  EXPECT_THAT(set("postion", "[1, 2]"), HasSubstr("Did you mean 'position'?"));
  EXPECT_THAT(set("position[0]", "null"), HasSubstr("[x, y]"));
  EXPECT_THAT(set("position.x", "1"), HasSubstr("is a list of 2"));
  EXPECT_THAT(set("light.kind", R"("sun")"), HasSubstr("Allowed: point, spot."));
  EXPECT_THAT(set("sprite.sheet", R"("art/her0")"), HasSubstr("Did you mean 'art/hero'?"));
  EXPECT_THAT(set("particles.style", R"("fx/none")"), HasSubstr("'fx/none'"));
  EXPECT_THAT(set("process.fields.motto", R"("x")"), HasSubstr("Set process.type first"));
  EXPECT_THAT(set("plugin_thing.kept", "false"), HasSubstr("plugin_thing"));
  EXPECT_THAT(refusal(R"({"op": "sett"})"), HasSubstr("Did you mean 'set'?"));
  EXPECT_THAT(refusal(R"({"op": "add_entity", "value": {}, "parnt": "hero"})"),
              HasSubstr("'parent'"));
  EXPECT_THAT(refusal(R"({"op": "move_entity", "entity": "hero", "parent": "hero"})"),
              HasSubstr("inside itself"));
  EXPECT_THAT(refusal(R"({"op": "set", "path": "actions.jump.bindings", "value": ["key:spaec"]})",
                      "project.json"),
              HasSubstr("spaec"));
  EXPECT_THAT(refusal(R"({"op": "set", "path": "tick_rat", "value": 30})", "project.json"),
              HasSubstr("'tick_rate'"));
  EXPECT_FALSE(workspace->undo("test"));
}

TEST_F(Editing, values_that_the_schema_does_not_know_are_kept_and_reported) {
  edit(R"({"op": "set", "entity": "hero", "path": "position[0]", "value": 0.1})");
  save();
  EXPECT_THAT(files()[main_scene],
              AllOf(HasSubstr("\"kept\": true"), HasSubstr("[0.1, 2]"), HasSubstr("Герой")));
  EXPECT_THAT(read("hero", "diagnostics"), HasSubstr("'plugin_thing' is not one of"));
}

TEST_F(Editing, undoing_a_delete_brings_back_the_id_and_each_reference) {
  edit(
      R"({"op": "set", "entity": "guard", "path": "process", "value": {"type": "Guard", "fields": {"route": ["hero"], "motto": "hero"}}})");
  const std::string before = read("guard");
  EXPECT_EQ(edit(R"({"op": "remove_entity", "entity": "hero"})").at("cleared_references"), 2);
  EXPECT_THAT(read("guard"),
              AllOf(HasSubstr(R"("target":null)"), HasSubstr(R"("route":[null],"motto":"hero")")));
  ASSERT_TRUE(workspace->undo("test"));
  EXPECT_EQ(read("guard"), before);
  EXPECT_THAT(read("hero"), HasSubstr("Герой"));
}

TEST_F(Editing, a_duplicate_has_new_ids_and_refers_to_its_own_parts) {
  edit(R"({"op": "add_entity", "value": {"id": "cart", "values": {"target": "wheel"},
           "children": [{"id": "wheel", "values": {"target": "hero"}}]}})");
  const std::string copy =
      edit(R"({"op": "duplicate_entity", "entity": "cart"})").at("entity").as_string();
  const std::string wheel = json_literal(read(copy, "children")).at(0).as_string();
  EXPECT_NE(wheel, "wheel");
  EXPECT_THAT(read(copy), HasSubstr(concat({R"("target":")", wheel})));
  EXPECT_THAT(read(wheel), AllOf(HasSubstr(R"("target":"hero")"), HasSubstr(R"("name":"wheel")")));
}

TEST_F(Editing, an_id_is_written_when_it_is_needed_and_the_name_stays) {
  const std::string id =
      workspace->find_entities(main_scene, {})->at("entities").at(2).at("entity").as_string();
  edit(concat({R"({"op": "set", "entity": "hero", "path": "values.target", "value": ")", id,
               R"(/turret"})"}));
  save();
  restart();
  EXPECT_EQ(read(id), concat({R"({"id":")", id, R"(","name":"tank","prefab":"prefabs/tank"})"}));
}

TEST_F(Editing, an_override_follows_its_child_and_is_reported_when_that_is_deleted) {
  edit(R"({"op": "set", "entity": "guard/turret", "path": "sprite.tint", "value": "#ff0000"})");
  edit(R"({"op": "set", "entity": "turret", "path": "name", "value": "gun"},
          {"op": "move_entity", "entity": "turret", "parent": "mount"})",
       tank_prefab);
  EXPECT_THAT(read("guard/turret", "effective"),
              AllOf(HasSubstr("gun"), HasSubstr(R"({"sheet":"art/hero","tint":"#ff0000"})")));
  edit(R"({"op": "remove_entity", "entity": "turret"})", tank_prefab);
  save();
  EXPECT_THAT(read("guard", "diagnostics"), HasSubstr("scene.orphaned_override"));
  EXPECT_THAT(files()[main_scene], HasSubstr("#ff0000"));
  edit(R"({"op": "revert", "entity": "guard/turret"})");
  EXPECT_EQ(read("guard", "diagnostics"), "[]");
}

TEST_F(Editing, an_instance_stores_only_its_overrides_which_can_be_reverted_or_applied) {
  const std::string plain = read("guard");
  edit(R"({"op": "set", "entity": "guard", "path": "installers.Health.max", "value": 20},
          {"op": "revert", "entity": "guard", "path": "installers.Health.max"})");
  EXPECT_EQ(read("guard"), plain);
  edit(R"({"op": "remove", "entity": "guard", "path": "installers.Health"})");
  EXPECT_THAT(read("guard", "effective"), Not(HasSubstr("Health")));
  EXPECT_THAT(refusal(R"({"op": "apply_overrides", "entity": "guard"})"),
              HasSubstr("cannot refer to 'hero'"));

  edit(R"({"op": "set", "entity": "guard/turret", "path": "values.target", "value": "guard"},
          {"op": "apply_overrides", "entity": "guard/turret", "path": "values.target"})");
  EXPECT_THAT(read("turret", "value", tank_prefab), HasSubstr(R"("target":"hull")"));
  edit(R"({"op": "remove_entity", "entity": "guard/mount"},
          {"op": "set", "entity": "guard", "path": "values.target", "value": "guard"},
          {"op": "apply_overrides", "entity": "guard"})");
  EXPECT_EQ(read("guard"), R"({"id":"guard","prefab":"prefabs/tank"})");
  EXPECT_EQ(read("", "children", tank_prefab), R"(["turret"])");
  EXPECT_THAT(read("", "value", tank_prefab), Not(HasSubstr("Health")));
}

TEST_F(Editing, prefabs_nest_and_a_cycle_is_refused) {
  edit(
      R"({"op": "add_entity", "value": {"id": "convoy", "position": [5, 5], "children": [{"id": "lead", "prefab": "prefabs/tank"}]}},
          {"op": "set", "entity": "hero", "path": "values.target", "value": "lead/turret"},
          {"op": "make_prefab", "entity": "convoy", "to": "prefabs/convoy.prefab.json"},
          {"op": "set", "entity": "convoy/lead/turret", "path": "sprite.tint", "value": [0, 1, 0]})");
  EXPECT_THAT(read("hero"), HasSubstr("convoy/lead/turret"));
  EXPECT_THAT(read("convoy"), HasSubstr(R"("position":[5,5],"overrides":{"lead/turret":)"));
  EXPECT_THAT(
      refusal(R"({"op": "add_entity", "value": {"prefab": "prefabs/convoy"}})", tank_prefab),
      HasSubstr(
          "prefabs/tank.prefab.json -> prefabs/convoy.prefab.json -> prefabs/tank.prefab.json"));
  EXPECT_THAT(refusal(R"({"op": "set", "path": "prefab", "value": "prefabs/tank"})", tank_prefab),
              HasSubstr("contain itself"));
}

TEST_F(Editing, an_edit_of_another_revision_is_a_conflict) {
  const std::string revision = workspace->read(main_scene, "")->at("revision").as_string();
  const EditBatch batch{
      .operations = json_literal(
          R"([{"op": "add_entity", "document": "scenes/main.scene.json", "value": {}}])"),
      .expected_revisions = {{main_scene, revision}}};
  EXPECT_TRUE(workspace->edit(batch));
  EXPECT_EQ(workspace->edit(batch).error().code, "authoring.conflict");
}

TEST_F(Editing, a_path_outside_the_project_is_refused) {
  put("../secret/keys.json", "{}");
  put("../art/ok.png", "pixels");
  std::filesystem::create_directory_symlink(around + "/secret", project + "/link");
  std::filesystem::create_symlink(around + "/secret/new.json", project + "/art/dangling.json");
  std::filesystem::create_symlink(around + "/secret/keys.json", around + "/art/keys.json");
  for (const std::string& path : std::vector<std::string>{
           "../secret/keys.json", "art/../../secret/keys.json", around + "/secret/keys.json",
           "link/keys.json", "link/new/a.json", "art/dangling.json", ".git/a.json"}) {
    EXPECT_THAT(read("", "value", path), HasSubstr("outside_project")) << path;
    EXPECT_THAT(refusal(R"({"op": "create_document"})", path), HasSubstr("outside_project"))
        << path;
  }
  for (const char* const from : {"../secret/keys.json", "keys.json", "."}) {
    EXPECT_THAT(refusal(concat({R"({"op": "import", "to": "art", "from": ")", from, "\"}"})),
                HasSubstr("not in a folder that may be imported from"))
        << from;
  }
  EXPECT_THAT(refusal(R"({"op": "import", "from": "ok.png", "to": "link"})"),
              HasSubstr("outside_project"));
  EXPECT_THAT(refusal(R"({"op": "move_file", "from": "art/hero.png", "to": "../hero.png"})"),
              HasSubstr("outside_project"));
  EXPECT_THAT(refusal(R"({"op": "create_document"})", "build.json"), HasSubstr("not a document"));
  EXPECT_EQ(edit(R"({"op": "import", "from": "ok.png", "to": "art"})").at("assets"),
            Json::array({"art/ok"}));
}

TEST_F(Editing, a_moved_asset_is_renamed_wherever_it_is_used) {
  edit(R"({"op": "move_file", "from": "art/hero.png", "to": "people/ann.png"},
          {"op": "move_file", "from": "prefabs/tank.prefab.json", "to": "units/tank.prefab.json"})");
  EXPECT_THAT(read("guard/turret", "effective"), HasSubstr("people/ann"));
  EXPECT_THAT(read("guard"), HasSubstr("units/tank"));
}

TEST_F(Editing, an_asset_in_the_top_folder_is_renamed_only_where_an_asset_is_expected) {
  put("sparks.particles.json", "{}");
  put(main_scene,
      R"({"entities": [{"id": "torch", "name": "sparks", "particles": {"style": "sparks"}}]})");
  restart();
  edit(R"({"op": "move_file", "from": "sparks.particles.json", "to": "fire.particles.json"})");
  EXPECT_THAT(read("torch"), AllOf(HasSubstr(R"("fire")"), HasSubstr(R"("sparks")")));
}

}  // namespace
}  // namespace tw::test
