#include "cook_case.hpp"

namespace tw::test {
namespace {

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
  "ignore": ["art/sources/"], "content": {"include": ["**"]},
  "network": {"mode": "lockstep", "relay": true}, "physics": {"2d": {"gravity": [0, -9.5]}}
})";

constexpr std::string_view sheet_text = R"({
  "grid": {"size": [4, 4], "margin": 1, "spacing": 2}, "pivot": [2, 3.5],
  "frames": {"portrait": {"rect": [0, 0, 12, 6], "pivot": [0, 0]}},
  "clips": {"run": {"frames": [0, 3]}, "die": {"frames": [1, "portrait"], "ticks": [2, 9], "loop": false}}
})";

class Project : public CookCase {
protected:
  Project() {
    fs::remove_all(project);
    put("project.json", settings_text);
    put("scenes/main.scene.json", "{\n}");
    put("art/héro 1.png", make_png(1));
    put("art/héro 1.sheet.json", sheet_text);
    put("enemies.pool.json", R"({"weights": {"grunt": 8, "leader": 2}})");
  }

  /// Each case, written to `path`, gives just the one problem.
  void expect_refusals(std::string_view path,
                       std::initializer_list<std::pair<std::string, std::string>> cases) {
    for (const auto& [text, expected] : cases) {
      put(path, text);
      EXPECT_THAT(problems_of_a_cook(),
                  ElementsAre(AllOf(HasSubstr(at(path) + ":1:"), HasSubstr(expected))))
          << text;
    }
  }
};

TEST_F(Project, settings_actions_and_keys_are_read) {
  rerun();
  const Content content = load_content(out, "game").value();
  EXPECT_EQ(content.settings.network.mode, NetMode::lockstep);
  EXPECT_EQ(content.settings.network.input_delay_ticks, -1);
  EXPECT_EQ(content.data("tw:physics_2d")->at("gravity").at(1), -9.5);
  EXPECT_EQ(content.scene("scenes/main")->place(), (Place{"game/scenes/main.scene.json", 1, 1}));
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
  const Content content = cooked();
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
  put("top.png", make_png(2));
  EXPECT_EQ(cooked().sheet("ui/icons")->image, Name("art/héro 1"));
  EXPECT_NE(cooked().image("top"), nullptr);
}

TEST_F(Project, the_fingerprint_ignores_how_files_were_saved_and_what_is_no_asset) {
  const std::uint64_t clean = cooked().fingerprint();
  put("scenes/main.scene.json", "\xef\xbb\xbf{\r\n\t}\r\n");
  for (const char* const path :
       {"shot.png", "save.json", ".tickwork/a.json", "tests/a.json", "src/a.json",
        "art/sources/a.png", "art/._a.png", "art/notes.txt"}) {
    put(path, "not an asset");
  }
  EXPECT_EQ(cooked().fingerprint(), clean);
  put("data/waves.JSON", "[]");
  EXPECT_NE(cooked().fingerprint(), clean);
}

TEST_F(Project, a_check_reports_every_broken_file_and_stages_the_rest) {
  put("art/junk.png", "junk");
  put("scenes/main.scene.json", "{\n  \"a\": }");
  put("enemies.pool.json", "{}");
  put("title.ttf", "junk");
  request.everything = true;
  Cook run(request, tools);
  EXPECT_FALSE(run.plan());
  EXPECT_FALSE(run.cook());
  ASSERT_TRUE(run.stage(out));
  report = run.report();
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("gäme/art/junk.png: error"),
                                      HasSubstr("gäme/enemies.pool.json:1:1: error"),
                                      HasSubstr("gäme/scenes/main.scene.json:2:8: error"),
                                      HasSubstr("gäme/title.ttf: error")));
  EXPECT_EQ(report.diagnostics[0].asset, "art/junk");
  EXPECT_NE(load_content(out)->sheet("art/héro 1"), nullptr);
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
                   {R"({"content": {"preload": ["art/hero 1"]}})", "Did you mean 'art/héro 1'?"},
                   {R"({"content": {"sets": {"a": "art"}}})", "must be a list"},
                   {R"({"import": {"art": true}})", "an object of import settings"},
                   {R"({"keys": {"a": "flaot"}})", "Did you mean 'float'?"}});
}

TEST_F(Project, each_bad_sheet_is_named) {
  expect_refusals(
      "art/héro 1.sheet.json",
      {{R"({"image": "gone.png"})", "'art/gone.png' is not in the project"},
       {R"({"image": "../../outside.png"})", "is not in the project"},
       {R"({"grid": {"size": [16, 4]}, "clips": {"a": {"frames": [1]}}})", "which is 12 by 12"},
       {R"({"grid": {"size": [0, 4]}})", "from 1 to 16384"},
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

TEST_F(Project, a_path_that_is_no_project_says_why) {
  request.project = at("gone");
  EXPECT_THAT(problems_of_a_cook(), ElementsAre(HasSubstr("gone: error: this is not a project")));
  request.project = at("art");
  EXPECT_THAT(problems_of_a_cook(), ElementsAre(HasSubstr("no project.json")));
}

}  // namespace
}  // namespace tw::test
