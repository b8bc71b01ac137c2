#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>
#include <tickwork/workspace/workspace.hpp>

namespace tw::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

inline constexpr std::string_view test_schema = R"({"format": 1,
  "processes": [{"name": "Guard", "type": "Guard"}], "tags": [{"name": "enemy"}],
  "installers": [{"name": "Health", "type": "Health"}], "behaviours": [],
  "keys": [{"name": "target", "type": "Entity"}, {"name": "score", "type": "Variable<int32>"}],
  "builtin_keys": [{"name": "tw:sprite", "type": "Sprite"}],
  "scene_members": [{"name": "light", "type": "Light"}, {"name": "particles", "type": "Particles"}],
  "types": {
    "Guard": {"fields": [{"name": "route", "type": "list<Entity>"}, {"name": "motto", "type": "string"}]},
    "Health": {"fields": [{"name": "max", "type": "uint8"}]},
    "Sprite": {"fields": [{"name": "sheet", "type": "name"}, {"name": "tint", "type": "Color"}]},
    "Particles": {"fields": [{"name": "style", "type": "name"}]},
    "Light": {"fields": [{"name": "kind", "type": "LightKind"}]},
    "LightKind": {"values": {"point": 0, "spot": 1}}}})";

inline const std::string main_scene = "scenes/main.scene.json";
inline const std::string tank_prefab = "prefabs/tank.prefab.json";

/// As people type: a byte-order mark, CRLF, tabs, any script, an ID left out, and 1.50.
inline const std::string typed_scene =
    "\xef\xbb\xbf{ \"entities\": [\r\n"
    "\t{\"id\": \"hero\", \"name\": \"Герой\", \"position\": [1.50, 2],\r\n"
    "\t \"installers\": [\"Health\"], \"plugin_thing\": {\"kept\": true}},\r\n"
    "\t{\"id\": \"guard\", \"prefab\": \"prefabs/tank\", \"values\": {\"target\": \"hero\"}},\r\n"
    "\t{\"prefab\": \"prefabs/tank\"}\r\n]}";

class Editing : public testing::Test {
protected:
  Editing() {
    std::filesystem::remove_all(around);
    put("project.json", R"({"keys": {"armour": "int"}})");
    put("art/hero.png", "pixels");
    put(main_scene, typed_scene);
    put(tank_prefab,
        R"({"id": "hull", "installers": {"Health": {"max": 9}}, "values": {"target": "turret"},
      "children": [{"id": "mount"}, {"id": "turret", "sprite": {"sheet": "art/hero"}}]})");
    restart();
  }
  ~Editing() override {
    std::error_code ignored;
    std::filesystem::remove_all(around, ignored);
  }

  void restart() {
    workspace.emplace(real_file_system(), project);
    workspace->set_schema(json_literal(test_schema));
  }
  void put(const std::string& path, std::string_view text) const {
    std::filesystem::create_directories(parent_path(join_path(project, path)));
    ASSERT_TRUE(real_file_system().write_atomically(join_path(project, path), text));
  }
  [[nodiscard]] std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> texts;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(project)) {
      const std::string path = entry.path().lexically_relative(project);
      if (entry.is_regular_file() && !path.starts_with('.'))
        texts[path] = real_file_system().read(entry.path().string(), 1 << 20).value();
    }
    return texts;
  }

  Result<Json> attempt(std::string_view operations, const std::string& document = main_scene) {
    Json list = json_literal(concat({"[", operations, "]"}));
    for (Json& operation : list.items()) {
      if (!operation.contains("document") && !operation.contains("from") &&
          !operation.contains("file"))
        operation.set("document", document);
    }
    return workspace->edit(
        {.operations = list, .author = "test", .import_folders = {around + "/art"}});
  }
  /// The last operation's result.
  Json edit(std::string_view operations, const std::string& document = main_scene) {
    const Result<Json> result = attempt(operations, document);
    if (result) return result->at("results").items().back();
    ADD_FAILURE() << to_string(result.error());
    return {};
  }
  /// Also checks that nothing changed.
  std::string refusal(std::string_view operations, const std::string& document = main_scene) {
    const auto before = std::pair(workspace->unsaved_texts(), files());
    const Result<Json> result = attempt(operations, document);
    EXPECT_EQ(std::pair(workspace->unsaved_texts(), files()), before);
    return result ? "accepted" : to_string(result.error());
  }
  std::string read(const std::string& entity, std::string_view part = "value",
                   const std::string& document = main_scene) {
    const Result<Json> result = workspace->read(document, entity);
    return result ? to_string(result->at(part)) : to_string(result.error());
  }
  void save() { ASSERT_TRUE(workspace->save({}, "test")); }

  const std::string around =
      concat({TICKWORK_BINARY_DIR "/workspace tests/",
              testing::UnitTest::GetInstance()->current_test_info()->name()});
  const std::string project = around + "/игра";
  std::optional<Workspace> workspace;
};

}  // namespace tw::test
