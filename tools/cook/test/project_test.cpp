#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/project/project.hpp>

#include "make_png.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view settings_text = R"({
  "format": 1, "name": "Spél", "start_scene": "scenes/main", "tick_rate": 30, "max_players": 2,
  "view": {"size": [320, 180], "pixel_art": false, "background": "#102030"},
  "actions": {
    "move_x": {"type": "axis", "bindings": ["key:d", "-key:a"]},
    "fire": {},
    "pause": {"random_weight": 0.25}
  },
  "rewind": {"bindings": ["key:r"], "seconds": 5},
  "keys": {"armour": "int", "home": {"type": "vec2", "description": "Where it rests"}},
  "ignore": ["art/sources/"]
})";

constexpr std::string_view sheet_text = R"({
  "grid": {"size": [4, 4], "margin": 1, "spacing": 2}, "pivot": [2, 3.5],
  "frames": {"portrait": {"rect": [0, 0, 12, 6], "pivot": [0, 0]}},
  "clips": {"run": {"frames": [0, 3]}, "die": {"frames": [1, "portrait"], "ticks": [2, 9], "loop": false}}
})";

class Project : public testing::Test {
protected:
  Project() {
    put("project.json", settings_text);
    put("scenes/main.scene.json", "{\n}");
    put("art/héro 1.png", make_png({.width = 12, .height = 12}));
    put("art/héro 1.sheet.json", sheet_text);
    put("enemies.pool.json", R"({"weights": {"grunt": 8, "leader": 2}})");
  }

  void put(std::string_view path, std::string_view text) {
    files.put(concat({"game/", path}), text);
  }
  LoadedProject load() { return load_project(files, "game"); }

  std::vector<std::string> problems() {
    std::vector<std::string> texts;
    for (const Diagnostic& problem : load().diagnostics) texts.push_back(to_string(problem));
    return texts;
  }

  /// Each case, written to `path`, gives just the one problem.
  void expect_refusals(std::string_view path,
                       std::initializer_list<std::pair<std::string, std::string>> cases) {
    for (const auto& [text, expected] : cases) {
      put(path, text);
      EXPECT_THAT(problems(), ElementsAre(AllOf(HasSubstr(concat({"game/", path, ":1:"})),
                                                HasSubstr(expected))))
          << text;
    }
  }

  MemoryFileSystem files;
};

TEST_F(Project, settings_actions_and_keys_are_read) {
  ASSERT_THAT(problems(), IsEmpty());
  const Content content = load().content;
  EXPECT_EQ(content.settings.name, "Spél");
  EXPECT_EQ(content.settings.tick_rate, 30);
  EXPECT_EQ(content.settings.players, 1);
  EXPECT_EQ(content.settings.max_players, 2);
  EXPECT_EQ(content.settings.view_size, (IVec2{320, 180}));
  EXPECT_EQ(content.settings.background, Color::rgb(0x102030));
  EXPECT_EQ(content.settings.rewind_bindings.at(0).text, "key:r");
  EXPECT_EQ(content.action("move_x")->bindings.at(1).place, (Place{"game/project.json", 5, 54}));
  EXPECT_EQ(content.action("pause")->index, 1);
  EXPECT_EQ(content.action("pause")->random_weight, 0.25F);
  EXPECT_EQ(content.keys()[1].type, "vec2");
  EXPECT_EQ(content.pool("enemies")->cycle.size(), 5U);
}

TEST_F(Project, a_sheet_is_cut_by_grid_and_by_name) {
  const Content content = load().content;
  const SheetAsset& sheet = *content.sheet("art/héro 1");
  ASSERT_EQ(sheet.frames.size(), 5U);
  EXPECT_EQ(sheet.frames[3].rect, (Rect{7, 7, 4, 4}));
  EXPECT_EQ(sheet.frames[3].pivot, (Vec2{2, 3.5F}));
  EXPECT_EQ(sheet.frames[4].pivot, Vec2{});
  EXPECT_EQ(sheet.clip("run")->length_ticks(), 12);
  EXPECT_EQ(sheet.clip("die")->frame_at(99), 4);
}

TEST_F(Project, sheets_share_an_image_by_a_path_from_their_own_folder) {
  put("ui/icons.sheet.json", R"({"image": "..\\art/héro 1.png"})");
  put("top.sheet.json", "{}");
  put("top.png", make_png({}));
  ASSERT_THAT(problems(), IsEmpty());
  EXPECT_EQ(load().content.sheet("ui/icons")->image, Name("art/héro 1"));
  EXPECT_NE(load().content.image("top"), nullptr);
}

TEST_F(Project, the_fingerprint_ignores_how_files_were_saved_and_what_is_no_asset) {
  const std::uint64_t clean = load().content.fingerprint();
  put("scenes/main.scene.json", "\xef\xbb\xbf{\r\n\t}\r\n");
  for (const char* const path :
       {"shot.png", "save.json", ".tickwork/a.json", "tests/a.json", "src/a.json",
        "art/sources/a.png", "art/._a.png", "art/notes.txt"}) {
    put(path, "not an asset");
  }
  EXPECT_THAT(problems(), IsEmpty());
  EXPECT_EQ(load().content.fingerprint(), clean);
  put("data/waves.JSON", "[]");
  EXPECT_NE(load().content.fingerprint(), clean);
}

TEST_F(Project, one_pass_reports_every_broken_file_once) {
  put("art/héro 1.png", "junk");
  put("scenes/main.scene.json", "{\n  \"a\": }");
  put("enemies.pool.json", "{}");
  put("title.ttf", "junk");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("game/art/héro 1.png: error: this is not a PNG"),
                                      HasSubstr("game/enemies.pool.json:1:1: error"),
                                      HasSubstr("game/scenes/main.scene.json:2:8: error"),
                                      HasSubstr("game/title.ttf: error")));
  EXPECT_EQ(load().diagnostics[0].asset, "art/héro 1");
}

TEST_F(Project, each_bad_setting_is_named) {
  std::string many_axes = R"({"actions": {"last": {"type": "axis"})";
  for (int index = 0; index < 8; ++index)
    many_axes += concat({", \"a", index, R"(": {"type": "axis"})"});
  expect_refusals("project.json",
                  {{"[]", "the project must be an object"},
                   {R"({"tickrate": 60})", "Did you mean 'tick_rate'?"},
                   {R"({"tick_rate": 0})", "from 1 to 1000"},
                   {R"({"tick_rate": 59.94})", "must be a whole number"},
                   {R"({"players": 3, "max_players": 2})", "from 3 to 8"},
                   {R"({"format": 2, "novelty": 1})", "Use a newer Tickwork"},
                   {R"({"start_scene": "main"})", "Did you mean 'scenes/main'?"},
                   {R"({"view": {"size": [1]}})", "[width, height]"},
                   {R"({"view": {"background": "red"}})", "#rrggbb"},
                   {R"({"actions": {"a": {"type": "axes"}}})", "Did you mean 'axis'?"},
                   {R"({"actions": {"a": {"bindings": "key:a"}}})", "must be a list"},
                   {R"({"actions": {"": {}}})", "is empty"},
                   {many_axes + "}}", "'a7' is past the limit of 8 axes"},
                   {R"({"keys": {"a\"; }": "int"}})", "cannot be a name in C++"},
                   {R"({"keys": {"a": "flaot"}})", "Did you mean 'float'?"}});
}

TEST_F(Project, each_bad_sheet_is_named) {
  expect_refusals(
      "art/héro 1.sheet.json",
      {{R"({"image": "gone.png"})", "'art/gone.png' is not in the project"},
       {R"({"image": "../../outside.png"})", "is not in the project"},
       {R"({"grid": {"size": [16, 4]}, "clips": {"a": {"frames": [1]}}})", "which is 12 by 12"},
       {R"({"grid": {"size": [0, 4]}})", "from 1 to 8192"},
       {R"({"frames": {"a": {"rect": [8, 8, 5, 4]}}})", "frame 'a' does not fit"},
       {R"({"pivot": [1e99, 0]})", "two numbers"},
       {R"({"clips": {"a": {"frames": [1]}}})", "from 0 to 0"},
       {R"({"clips": {"a": {"frames": []}}})", "at least one frame"},
       {R"({"clips": {"a": {"frames": ["idle"]}}})", "no frame named 'idle'"},
       {R"({"clips": {"a": {"frames": [0, 0], "ticks": [1]}}})", "2 frames, but 1 durations"},
       {R"({"clips": {"a": {"frames": [0, 0], "ticks": 0}}})", "from 1 to"}});
}

TEST_F(Project, each_bad_pool_is_named) {
  expect_refusals("enemies.pool.json",
                  {{R"({"weights": {"a": 0}})", "nothing to deal"},
                   {R"({"weights": {"a": 0.2}})", "must be a whole number"},
                   {R"({"weights": {"a": 99999, "b": 2}})", "add up to 100001"},
                   {R"({"pattern": [1]})", "must be text"},
                   {R"({"pattern": ["a"], "weights": {"a": 1}})", "Keep one of them"}});
}

TEST_F(Project, names_that_would_clash_on_windows_are_refused) {
  put("scenes/Main.scene.json", "{}");
  EXPECT_THAT(problems(), testing::Contains(HasSubstr("same name as 'scenes/Main.scene.json'")));
}

TEST_F(Project, a_path_that_is_no_project_says_why) {
  EXPECT_THAT(load_project(files, "gone").diagnostics.at(0).message, HasSubstr("no such folder"));
  EXPECT_THAT(load_project(files, "game/art").diagnostics.at(0).message,
              HasSubstr("no project.json"));
}

TEST_F(Project, any_failure_of_the_disk_is_an_error_and_never_a_smaller_game) {
  for (int operation = 0;; ++operation) {
    files.fail_operation(operation);
    const bool ok = load().ok();
    EXPECT_EQ(ok, !files.has_failed()) << operation;
    if (!files.has_failed()) break;
  }
}

}  // namespace
}  // namespace tw::test
