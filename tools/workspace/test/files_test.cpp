#include <random>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/workspace/merge.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

constexpr std::string_view rename_hero =
    R"({"op": "set", "entity": "hero", "path": "name", "value": "Ann"})";

TEST_F(Editing, saving_changes_only_the_entities_and_documents_that_were_edited) {
  put("scenes/other.scene.json", R"({ "entities" : [ ] })");
  auto expected = files();
  read("guard");
  read("", "value", "scenes/other.scene.json");
  ASSERT_TRUE(workspace->save({main_scene}, "test"));
  EXPECT_EQ(files(), expected);

  edit(R"({"op": "add_entity", "value": {}})", "scenes/other.scene.json");
  edit(R"({"op": "add_entity", "value": {"position": [3, 4], "id": "rock"}})");
  ASSERT_TRUE(workspace->save({main_scene}, "test"));
  std::string& text = expected[main_scene];
  text.insert(text.rfind("\r\n"),
              ",\r\n\t{\r\n\t  \"id\": \"rock\",\r\n\t  \"position\": [3, 4]\r\n\t}");
  EXPECT_EQ(files(), expected);
}

class RandomEditor {
public:
  RandomEditor(Workspace& workspace, unsigned seed) : workspace_(workspace), chance_(seed) {}

  /// It may well be refused.
  Json operation() {
    const std::string document =
        pick({main_scene, main_scene, tank_prefab, "prefabs/a.prefab.json"});
    const std::string entity = any_entity(document);
    const std::string other = any_entity(document);
    const std::string arguments = pick({
        R"("op": "add_entity", "value": {"children": [{"prefab": "prefabs/tank"}]})",
        concat({R"("op": "add_entity", "value": {}, "before": ")", other, "\""}),
        concat({R"("op": "move_entity", "entity": ")", entity, R"(", "parent": ")", other, "\""}),
        concat({R"("op": "set", "path": "values.target", "entity": ")", entity, R"(", "value": ")",
                other, "\""}),
        concat({R"("op": "set", "path": "installers.Health.max", "entity": ")", entity,
                R"(", "value": )", chance_() % 300}),
        concat({R"("op": "remove", "path": "installers.Health", "entity": ")", entity, "\""}),
        concat(
            {R"("op": "make_prefab", "to": "prefabs/a.prefab.json", "entity": ")", entity, "\""}),
        concat({R"("op": ")",
                pick({"remove_entity", "duplicate_entity", "revert", "apply_overrides"}),
                R"(", "entity": ")", entity, "\""}),
    });
    if (chance_() % 6 != 0)
      return json_literal(concat({R"({"document": ")", document, "\", ", arguments, "}"}));
    return json_literal(pick(
        {R"({"op": "delete_file", "file": "prefabs/a.prefab.json"})",
         R"({"op": "create_document", "document": "prefabs/a.prefab.json"})",
         R"({"op": "move_file", "from": "art/hero.png", "to": "art/b/hero.png"})",
         R"({"op": "move_file", "from": "prefabs/a.prefab.json", "to": "prefabs/b.prefab.json"})",
         R"({"op": "import", "from": "art/hero.png", "to": "more"})",
         R"({"op": "set", "document": "project.json", "path": "keys.speed", "value": "float"})"}));
  }

private:
  std::string pick(const std::vector<std::string>& choices) {
    return choices[chance_() % choices.size()];
  }
  std::string any_entity(const std::string& document) {
    const Result<Json> found = workspace_.find_entities(document, {});
    if (!found || found->at("entities").size() == 0) return "";
    const Json& row = found->at("entities").at(chance_() % found->at("entities").size());
    return row.at("entity").as_string() +
           (row.contains("prefab") && chance_() % 2 == 0 ? "/turret" : "");
  }

  Workspace& workspace_;
  std::mt19937 chance_;
};

TEST_F(Editing, any_operations_undone_or_redone_restore_the_files_byte_for_byte) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    restart();
    RandomEditor editor(*workspace, seed);
    std::vector<std::map<std::string, std::string>> states{files()};
    while (states.size() <= 25) {
      const Result<Json> result =
          workspace->edit({.operations = Json::array({editor.operation(), editor.operation()})});
      save();
      if (workspace->history(0, 0).at("total") == Json(states.size())) states.push_back(files());
      ASSERT_EQ(files(), states.back()) << "seed " << seed;
    }
    for (const bool forwards : {false, true, false}) {
      for (std::size_t count = 1; count < states.size(); ++count) {
        const Result<Json> stepped = forwards ? workspace->redo("test") : workspace->undo("test");
        ASSERT_TRUE(stepped) << to_string(stepped.error()) << " with seed " << seed;
        // Some states are passed through unsaved.
        if ((count * seed) % 3 == 1 && count + 1 < states.size()) continue;
        save();
        ASSERT_EQ(files(), states[forwards ? count : states.size() - 1 - count]) << "seed " << seed;
      }
    }
  }
}

TEST_F(Editing, unsaved_edits_are_offered_back_after_a_crash) {
  RandomEditor editor(*workspace, 9);
  for (int count = 0; count < 30; ++count) {
    const Json operation = editor.operation();
    if (operation.contains("document"))
      static_cast<void>(workspace->edit({.operations = Json::array({operation})}).has_value());
  }
  ASSERT_TRUE(workspace->undo("test"));
  const auto unsaved = workspace->unsaved_texts();
  ASSERT_GE(unsaved.size(), 2U);
  restart();
  restart();
  EXPECT_TRUE(workspace->unsaved_texts().empty());
  for (const auto& entry : unsaved)
    ASSERT_TRUE(workspace->resolve(entry.first, Resolution::recover, "test"));
  EXPECT_EQ(workspace->unsaved_texts(), unsaved);
  save();
  restart();
  EXPECT_EQ(workspace->status().at("recoveries").size(), 0U);
}

TEST_F(Editing, a_file_changed_outside_is_reloaded_unless_it_has_unsaved_edits) {
  std::vector<std::string> events;
  workspace->on_change([&](const Json& notice) {
    events.push_back(text_or(notice, "author") + ":" + text_or(notice, "event"));
  });
  read("hero");
  put(main_scene, R"({"entities": [{"id": "hero", "name": "Bo"}]})");
  workspace->refresh();
  EXPECT_THAT(read("hero"), HasSubstr("Bo"));

  edit(rename_hero);
  const std::string outside = R"({"entities": [{"id": "hero", "name": "Cy"}]} )";
  put(main_scene, outside);
  EXPECT_EQ(workspace->save({}, "test").error().code, "authoring.conflict");
  EXPECT_EQ(files()[main_scene], outside);
  ASSERT_TRUE(workspace->resolve(main_scene, Resolution::take_disk, "test"));
  EXPECT_THAT(read("hero"), HasSubstr("Cy"));
  ASSERT_TRUE(workspace->undo("test"));
  put(main_scene, "{ broken");
  workspace->refresh();
  ASSERT_TRUE(workspace->resolve(main_scene, Resolution::keep_mine, "test"));
  save();
  EXPECT_THAT(files()[main_scene], HasSubstr("Ann"));
  EXPECT_THAT(events,
              testing::ElementsAre("disk:reload", "test:edit", "disk:conflict", "test:reload",
                                   "test:undo", "disk:conflict", "test:save"));
}

TEST(Saving, leaves_the_old_file_or_the_new_and_the_edits_whichever_operation_fails) {
  for (int failing = 0;; ++failing) {
    MemoryFileSystem files;
    files.put("/game/" + main_scene, typed_scene);
    std::optional<Workspace> workspace(std::in_place, files, "/game");
    Json operation = json_literal(rename_hero);
    operation.set("document", main_scene);
    ASSERT_TRUE(workspace->edit({.operations = Json::array({operation})}));
    const std::string edited = workspace->unsaved_texts().at(main_scene);
    files.fail_from_operation(failing);
    const bool saved = workspace->save({}, "test").has_value();
    if (!files.has_failed()) break;
    files.stop_failing();
    workspace.emplace(files, "/game");
    if (files.read("/game/" + main_scene, 1 << 20) == edited) continue;
    EXPECT_FALSE(saved);
    EXPECT_EQ(files.read("/game/" + main_scene, 1 << 20), typed_scene);
    ASSERT_TRUE(workspace->resolve(main_scene, Resolution::recover, "test"));
    EXPECT_EQ(workspace->unsaved_texts().at(main_scene), edited);
  }
}

std::string merged(std::string_view base, std::string_view ours, std::string_view theirs) {
  const auto scene = [](std::string_view entities) {
    return concat({"{\"entities\": [", entities, "]}"});
  };
  const Result<std::string> text =
      merge_documents(main_scene, scene(base), scene(ours), scene(theirs));
  return text ? to_string(json_literal(*text).at("entities")) : text.error().message;
}

TEST(Merging, takes_both_sides_entities_and_values_and_names_a_real_conflict) {
  EXPECT_EQ(merged("", R"({"id":"a"})", R"({"id":"b"})"), R"([{"id":"a"},{"id":"b"}])");
  EXPECT_EQ(merged(R"({"id":"a"},{"id":"b"})", R"({"id":"b","children":[{"id":"a"}]})",
                   R"({"id":"c"},{"id":"a","name":"x"},{"id":"b"})"),
            R"([{"id":"c"},{"id":"b","children":[{"id":"a","name":"x"}]}])");
  EXPECT_EQ(merged(R"({"id":"a"},{"id":"b"})", R"({"id":"a"},{"id":"b"},{"id":"c"})",
                   R"({"id":"b"},{"id":"a"})"),
            R"([{"id":"b"},{"id":"a"},{"id":"c"}])");
  EXPECT_EQ(merged(R"({"id":"a"})", R"({"id":"a","name":"x"})", R"({"id":"a","name":"y"})"),
            "both sides changed 'a.name'");
  EXPECT_EQ(merged(R"({"id":"a"})", "", R"({"id":"a","name":"y"})"), "both sides changed 'a'");
  EXPECT_EQ(merged(R"({"id":"a"})", "", R"({"id":"a","children":[{"id":"b"}]})"),
            "'b' has lost its parent");
}

}  // namespace
}  // namespace tw::test
