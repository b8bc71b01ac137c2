#pragma once

#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_core/editor.hpp>
#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/editor_panels/standard_panels.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/ui_driver/driver.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Files = std::map<std::string, std::string>;

inline constexpr std::string_view game_schema = R"({"format": 1,
  "processes": [{"name": "Guard", "type": "Guard"}, {"name": "Sentry", "type": "Health"}],
  "tags": [{"name": "enemy"}, {"name": "boss"}], "behaviours": [],
  "installers": [{"name": "Health", "type": "Health"}],
  "keys": [{"name": "target", "type": "Entity"}, {"name": "score", "type": "Variable<int32>"}],
  "builtin_keys": [{"name": "tw:sprite", "type": "Sprite"}],
  "scene_members": [{"name": "light", "type": "Light"}, {"name": "body_2d", "type": "Body"}],
  "types": {
    "Guard": {"fields": [{"name": "route", "type": "list<Stop>"}, {"name": "motto", "type": "string"}],
              "defaults": {"route": [{"at": [5, 5], "ticks": 10}], "motto": ""}},
    "Stop": {"fields": [{"name": "at", "type": "Vec2"}, {"name": "ticks", "type": "int32"}],
             "defaults": {"at": [0, 0], "ticks": 30}},
    "Health": {"fields": [{"name": "max", "type": "uint8"}], "defaults": {"max": 100}},
    "Sprite": {"fields": [{"name": "sheet", "type": "name"}, {"name": "tint", "type": "Color"},
                          {"name": "layer", "type": "int32"}, {"name": "visible", "type": "bool"}],
               "defaults": {"sheet": "", "tint": [1, 1, 1, 1], "layer": 0, "visible": true}},
    "Body": {"fields": [{"name": "shapes", "type": "list<Shape>"}, {"name": "layers", "type": "uint32"}],
             "defaults": {"shapes": [], "layers": 1}},
    "Shape": {"fields": [{"name": "kind", "type": "ShapeKind"}, {"name": "size", "type": "Vec2"},
                         {"name": "radius", "type": "float"}],
              "defaults": {"kind": "box", "size": [16, 16], "radius": 8}},
    "ShapeKind": {"values": {"box": 0, "circle": 1}},
    "Light": {"fields": [{"name": "kind", "type": "LightKind"}], "defaults": {"kind": "point"}},
    "LightKind": {"values": {"point": 0, "spot": 1}}}})";

inline std::string a_png() {
  return real_file_system()
      .read(TICKWORK_SOURCE_DIR "/samples/hello/art/cog.png", SIZE_MAX)
      .value();
}

inline Files small_level() {
  return {{"art/hero.png", a_png()},
          {"prefabs/tank.prefab.json", R"({"installers": {"Health": {"max": 9}}, "tags": ["enemy"],
             "children": [{"id": "turret", "sprite": {"sheet": "art/hero"}}]})"},
          {"scenes/main.scene.json", R"({"entities": [
             {"id": "hero", "name": "Герой", "position": [10, 20], "installers": ["Health"],
              "plugin_thing": {"kept": true}},
             {"id": "guard", "prefab": "prefabs/tank", "position": [100, 0]},
             {"id": "cart", "position": [100, 100], "rotation": 1.5707964, "scale": [2, 2],
              "children": [{"id": "lamp", "light": {}}]}]})"}};
}

/// Some panels side by side, and a person who answers questions as told.
class Desk {
public:
  Desk(const std::vector<std::string>& panels, const std::string& folder)
      : driver(ui, {1400, 1100}), editor(folder, host()) {
    add_standard_panels(editor);
    ui::Widget& row = ui.root().add<ui::Row>().add_class("panel").set_align(ui::Alignment::stretch);
    for (const std::string& id : panels)
      editor.make_panel(id, row.add<ui::Column>().set_grow().set_width(0));
    settle();
  }

  void settle() {
    editor.settle();
    driver.frame();
  }
  void click(std::string_view name, MouseCode button = MouseCode::left) {
    // Long enough for it not to be the second of a double click.
    driver.wait(0.45);
    driver.click(name, button);
    settle();
  }
  void fill(std::string_view name, std::string_view text) {
    driver.fill(name, text);
    settle();
  }
  void drag(std::string_view from, std::string_view to) {
    driver.drag(driver.point_of(from), driver.point_of(to));
    settle();
  }
  void select(std::vector<std::string> entities) {
    editor.select(std::move(entities));
    settle();
  }
  void undo() {
    editor.submit("undo", Json::object());
    settle();
  }
  /// What the service holds, which the panels have no part in.
  [[nodiscard]] std::string stored(const std::string& entity, std::string_view member,
                                   const std::string& document = "scenes/main.scene.json") {
    const Json result =
        editor.call("read", Json::object({{"document", document}, {"entity", entity}}));
    const Json* value = result.contains("value") ? result.at("value").find(member) : nullptr;
    return value != nullptr ? to_string(*value) : "absent";
  }
  [[nodiscard]] Json shown(std::string_view id) { return ui.everything().get(id).json_value(); }

  std::string text_answer;
  int button_answer = 0;
  std::vector<std::string> notices;
  ui::Ui ui;
  ui::Driver driver;
  Editor editor;

private:
  Host host() {
    return {.notify = [this](Severity /*severity*/,
                             const std::string& text) { notices.push_back(text); },
            .ask = [this](const Question& /*question*/,
                          const std::function<void(int)>& answer) { answer(button_answer); },
            .ask_text = [this](const std::string& /*title*/, const std::string& /*text*/,
                               const TextReply& answer) { answer(text_answer); }};
  }
};

class Level : protected TestProject, public Desk {
public:
  explicit Level(const std::vector<std::string>& panels, const Files& files = small_level())
      : TestProject(files, json_literal(game_schema)), Desk(panels, folder) {}

  using TestProject::folder;
  using TestProject::read;
};

}  // namespace tw::editor::test
