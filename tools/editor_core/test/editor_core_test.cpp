#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/authoring/authoring.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/editor_core/editor.hpp>
#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string main_path = "scenes/main.scene.json";

const std::map<std::string, std::string> tank_level = {
    {"art/hull.png", "pixels"},
    {"prefabs/gun.prefab.json",
     R"({"sprite": {"layer": 1}, "children": [{"id": "barrel", "name": "long"}]})"},
    {"prefabs/tank.prefab.json", R"({"sprite": {"sheet": "art/hull"}, "children": [
       {"id": "turret", "prefab": "prefabs/gun", "sprite": {"layer": 2}}, {"id": "flag", "children": [{"id": "pole"}]}]})"},
    {main_path, R"({"entities": [
       {"id": "hero", "children": [
         {"name": "hat"}]},
       {"id": "guard", "prefab": "prefabs/tank", "sprite": {"tint": "#ff0000"},
        "overrides": {"turret/barrel": {"name": "short"}, "flag": null}}]})"}};

/// As another program would call.
Json call_as_agent(Authoring& agent, std::string name, Json arguments) {
  return agent.call(
      {.name = std::move(name), .arguments = std::move(arguments), .author = "agent"});
}

Json edit_as_agent(Authoring& agent, Json operation) {
  if (!operation.contains("document") && !operation.contains("from"))
    operation.set("document", main_path);
  return call_as_agent(agent, "edit", Json::object({{"operations", Json::array({operation})}}));
}

Json random_operation(std::mt19937& random, const Document& document) {
  std::vector<std::string> ids;
  document.for_each([&](const Node& node) { ids.push_back(node.id); });
  const auto any = [&] { return ids[random() % ids.size()]; };
  const unsigned kind = ids.size() < 3 ? 0 : random() % 7;
  if (kind <= 1) return json_literal(R"({"op": "add_entity", "value": {"children": [{}, {}]}})");
  if (kind == 2) return Json::object({{"op", "move_entity"}, {"entity", any()}, {"before", any()}});
  if (kind == 3) return Json::object({{"op", "move_entity"}, {"entity", any()}, {"parent", any()}});
  if (kind == 4) return Json::object({{"op", "remove_entity"}, {"entity", any()}});
  if (kind == 5) return Json::object({{"op", "duplicate_entity"}, {"entity", any()}});
  return Json::object(
      {{"op", "set"}, {"entity", any()}, {"path", "rotation"}, {"value", random() % 9}});
}

TEST(EditorCore, its_copy_equals_the_document_after_any_run_of_edits_and_undos) {
  const TestProject project;
  Editor editor(project.folder);
  std::mt19937 random(7);
  for (int round = 0; round < 60; ++round) {
    // Several at a time, as when an agent outruns the frames.
    for (unsigned count = 1 + (random() % 4); count > 0; --count) {
      Json operation = random_operation(random, *editor.document());
      operation.set("document", main_path);
      std::ignore =
          random() % 5 == 0
              ? editor.call("undo", Json::object({{"redo", random() % 3 == 0}}))
              : editor.call("edit", Json::object({{"operations", Json::array({operation})}}));
    }
    editor.settle();
    ASSERT_TRUE(flag_or(editor.call("save", json_literal(R"({"documents": []})")), "ok"));
    ASSERT_TRUE(editor.document()->to_json().at("entities") ==
                json_literal(project.read(main_path)).at("entities"))
        << round;
  }
  EXPECT_GT(editor.document()->entity_count(), 20U);
}

TEST(EditorCore, another_programs_edit_arrives_unasked_and_names_only_what_changed) {
  const TestProject project(tank_level);
  Editor editor(project.folder);
  editor.settle();
  Changes heard;
  editor.on_change(
      [&](const Changes& changes) { heard = changes.entities.empty() ? heard : changes; });
  Authoring agent(project.folder);
  ASSERT_TRUE(flag_or(
      edit_as_agent(
          agent,
          json_literal(R"({"op": "set", "entity": "hero", "path": "name", "value": "Герой"})")),
      "ok"));

  ASSERT_TRUE(
      editor.update_until([&] { return editor.document()->find("hero")->title() == "Герой"; }));
  EXPECT_THAT(heard.entities, ElementsAre("hero"));
  EXPECT_FALSE(heard.structure || heard.document);
  EXPECT_EQ(editor.status().at("latest").at("author"), "agent");
  EXPECT_TRUE(editor.document()->unsaved);
  editor.settle();
  EXPECT_FALSE(editor.update());
}

TEST(EditorCore, it_joins_a_project_that_an_agent_owns_and_takes_over_when_that_ends) {
  const TestProject project(tank_level);
  std::optional<Authoring> agent(std::in_place, project.folder);
  ASSERT_TRUE(flag_or(
      edit_as_agent(*agent, json_literal(R"({"op": "add_entity", "value": {"id": "early"}})")),
      "ok"));
  Editor editor(project.folder);
  EXPECT_NE(editor.document()->find("early"), nullptr);

  agent.reset();
  ASSERT_TRUE(editor.update_until([&] { return editor.status().at("recoveries").size() == 1; }));
  editor.submit("resolve", Json::object({{"document", main_path}, {"choice", "recover"}}));
  editor.set("early", "rotation", 2);
  editor.settle();
  EXPECT_EQ(editor.resolve("early").value().value.at("rotation"), 2);
}

TEST(EditorCore, it_completes_an_instance_as_the_service_does) {
  const TestProject project(tank_level);
  Editor editor(project.folder);
  std::vector<std::string> placed;
  for (const ResolvedEntity& entity : editor.expand(*editor.document()->find("guard"))) {
    placed.push_back(entity.id + " in " + entity.parent);
    const Json read =
        editor.call("read", Json::object({{"document", main_path}, {"entity", entity.id}}));
    EXPECT_TRUE(entity.value == read.at("effective")) << to_string(entity.value) << to_string(read);
  }
  EXPECT_THAT(placed, ElementsAre("guard in ", "guard/turret in guard",
                                  "guard/turret/barrel in guard/turret"));

  editor.edit(
      "",
      json_literal(
          R"([{"op": "set", "document": "prefabs/gun.prefab.json", "entity": "barrel", "path": "rotation", "value": 3}])"));
  editor.settle();
  EXPECT_EQ(editor.resolve("guard/turret/barrel").value().value.at("rotation"), 3);
}

TEST(EditorCore, a_prefab_that_was_typed_to_hold_itself_is_shown_once) {
  const TestProject project(
      {{"a.prefab.json",
        R"({"children": [{"id": "x", "prefab": "a"}, {"id": "y", "prefab": "a"}]})"},
       {main_path, R"({"entities": [{"id": "loop", "prefab": "a"}]})"}});
  Editor editor(project.folder);
  EXPECT_EQ(editor.expand(*editor.document()->find("loop")).size(), 3U);
}

TEST(EditorCore, a_refused_edit_is_told_to_the_user_and_changes_nothing) {
  const TestProject project(tank_level);
  std::string told;
  Editor editor(project.folder,
                {.notify = [&](Severity, const std::string& text) { told = text; }});
  editor.set("hero", "sprite.tnit", "#ffffff");
  editor.settle();
  EXPECT_THAT(told, HasSubstr("Did you mean 'tint'?"));
  EXPECT_FALSE(editor.document()->unsaved);
  EXPECT_EQ(editor.log_lines().at(0).severity, Severity::error);
}

TEST(EditorCore, selection_and_tabs_follow_what_is_removed_or_renamed) {
  const TestProject project(tank_level);
  Editor editor(project.folder);
  editor.select({"hero", "guard/turret"});
  editor.edit("", json_literal(R"([{"op": "remove_entity", "entity": "guard"}])"));
  editor.settle();
  EXPECT_THAT(editor.selection().entities, ElementsAre("hero"));

  editor.edit(
      "", Json::array({Json::object(
              {{"op", "move_file"}, {"from", main_path}, {"to", "scenes/первая.scene.json"}})}));
  editor.settle();
  ASSERT_THAT(editor.open_paths(), ElementsAre("scenes/первая.scene.json"));
  EXPECT_EQ(editor.document()->entity_count(), 2U);
}

TEST(EditorCore, a_place_in_a_scene_leads_to_the_entity_written_there) {
  const TestProject project(tank_level);
  Editor editor(project.folder);
  editor.log("build", "scenes/main.scene.json:3:12: warning: a hat");
  editor.settle();
  editor.reveal(editor.log_lines().back().place);
  ASSERT_EQ(editor.selection().entities.size(), 1U);
  EXPECT_EQ(editor.document()->find(editor.selection().entities[0])->title(), "hat");
}

TEST(EditorCore, a_scene_that_cannot_be_read_is_named_and_the_log_omits_the_projects_folder) {
  const TestProject project;
  project.write(main_path, "{\n\"entities\": [");
  std::string told;
  Editor editor(project.folder,
                {.notify = [&](Severity, const std::string& text) { told = text; }});
  EXPECT_THAT(told, testing::HasSubstr("(main.scene.json, line 2)"));
  editor.log("build", project.folder + "/src/game.cpp:3:1: error: no");
  editor.settle();
  EXPECT_THAT(editor.log_lines(),
              testing::Contains(testing::Field(&LogLine::text, "src/game.cpp:3:1: error: no")));
}

TEST(EditorCore, a_file_from_anywhere_is_imported_into_the_folder_for_its_kind) {
  const TestProject elsewhere;
  elsewhere.write(".hidden/My Hero.PNG", "pixels");
  const TestProject project;
  Editor editor(project.folder);
  std::vector<Asset> imported;
  editor.import_files({elsewhere.folder + "/.hidden/My Hero.PNG"}, "",
                      [&](const std::vector<Asset>& assets) { imported = assets; });
  editor.settle();
  ASSERT_EQ(imported.size(), 1U);
  EXPECT_EQ(imported[0].name, "art/My Hero");
  EXPECT_EQ(project.read("art/My Hero.PNG"), "pixels");
}

}  // namespace
}  // namespace tw::editor
