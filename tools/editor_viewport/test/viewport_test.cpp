#include <gmock/gmock.h>

#include <tickwork/editor_content/thumbnails.hpp>
#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/editor_viewport/viewport.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/ui_driver/driver.hpp>

namespace tw {
// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
static void PrintTo(const Json& value, std::ostream* out) { *out << to_string(value); }
}  // namespace tw

namespace tw::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::uint32_t box_color = 0xc83214;

Json json(std::string_view text) { return parse_json(text, "test").value(); }

std::string square_png(std::uint32_t color) {
  ImageAsset image{.width = 24, .height = 24};
  for (int texel = 0; texel < 24 * 24; ++texel) {
    for (const unsigned shift : {16U, 8U, 0U}) image.pixels.push_back((color >> shift) & 0xffU);
    image.pixels.push_back(255);
  }
  return encode_png(image);
}

std::uint32_t color_at(const ImageAsset& image, Vec2 point) {
  const IVec2 pixel = floor_to_int(point);
  const std::uint8_t* texel =
      &image.pixels.at(std::size_t{4} * ((pixel.y * image.width) + pixel.x));
  return (unsigned{texel[0]} << 16U) | (unsigned{texel[1]} << 8U) | texel[2];
}

Json test_schema(bool has_marked_behaviours) {
  Json schema = json(R"({"format": 1, "processes": [], "tags": [], "installers": [], "keys": [],
    "behaviours": [{"name": "Fence", "type": "Fence"}],
    "scene_members": [{"name": "model", "type": "Model3D"}],
    "builtin_keys": [{"name": "tw:sprite", "type": "Sprite"}],
    "types": {"Sprite": {"fields": [{"name": "sheet", "type": "name"}]},
              "Model3D": {"fields": [{"name": "asset", "type": "name"}]},
              "Fence": {"fields": [{"name": "posts", "type": "int32"}]}}})");
  schema.at("behaviours").at(0).set("runs_in_edit_mode", has_marked_behaviours);
  return schema;
}

class Viewport : public testing::Test {
public:
  static void SetUpTestSuite() {
    renderer = std::make_unique<Renderer>(
        Renderer::create({.validate = true, .profile = RenderProfile::baseline}).value());
  }
  static void TearDownTestSuite() { renderer.reset(); }
  void TearDown() override { EXPECT_THAT(renderer->take_validation_messages(), IsEmpty()); }

  /// At 100%, with the point (320, 180) in the middle.
  void open(std::string_view entities, bool has_marked_behaviours = false) {
    project.emplace(
        std::map<std::string, std::string>{
            {"art/box.png", square_png(box_color)},
            {"prefabs/crate.prefab.json", R"({"sprite": {"sheet": "art/box"}})"},
            {"prefabs/cart.prefab.json",
             R"({"children": [{"id": "load", "position": [0, 50], "sprite": {"sheet": "art/box"}}]})"},
            {"scenes/main.scene.json", concat({R"({"entities": [)", entities, "]}"})}},
        test_schema(has_marked_behaviours));
    editor.emplace(project->folder, Host{.capture = [](const Drawing& drawing) {
                     return renderer->capture(drawing);
                   }});
    add_viewport(*editor, {.build_player = [](const std::stop_token&) -> Result<std::string> {
      return TICKWORK_BINARY_DIR "/bin/edit_mode_test_player";
    }});
    editor->make_panel("viewport", ui.root().add<ui::Column>());
    settle();
    editor->run("viewport.actual_size");
    settle();
  }
  void settle() {
    editor->settle();
    while (driver.frame()) editor->update();
  }
  [[nodiscard]] Vec2 at(Vec2 world) {
    return driver.point_of("viewport.scene") + world - Vec2{320, 180};
  }
  void click(Vec2 world) {
    driver.wait(1);
    driver.click(at(world));
    settle();
  }
  void drag(Vec2 from, Vec2 to, MouseCode button = MouseCode::left) {
    driver.drag(at(from), at(to), button);
    settle();
  }
  [[nodiscard]] Json member(std::string_view id, std::string_view name) {
    const Json* value = editor->document()->find(id)->body.find(name);
    return value != nullptr ? *value : Json();
  }
  [[nodiscard]] std::uint32_t shown_at(Vec2 world) {
    driver.frame();
    return color_at(renderer->capture(driver.drawing()).value(), at(world));
  }
  [[nodiscard]] bool comes_to_show(Vec2 world, std::uint32_t color) {
    return editor->update_until([&] { return shown_at(world) == color; });
  }
  [[nodiscard]] const std::vector<std::string>& selected() { return editor->selection().entities; }
  [[nodiscard]] std::string note() { return ui.find("viewport.note")->text(); }
  void undo() {
    editor->submit("undo", Json::object());
    settle();
  }

  static constexpr std::string_view two_boxes =
      R"({"id": "a", "position": [200, 100], "sprite": {"sheet": "art/box"}},
         {"id": "b", "position": [400, 200], "prefab": "prefabs/crate"})";
  static inline std::unique_ptr<Renderer> renderer;
  std::optional<TestProject> project;
  ui::Ui ui;
  ui::Driver driver{ui, {640, 400}};
  std::optional<Editor> editor;
};

TEST_F(Viewport, clicks_and_boxes_select_and_an_idle_viewport_draws_nothing) {
  open(two_boxes);
  click({405, 205});
  EXPECT_THAT(selected(), ElementsAre("b"));
  driver.hold({.shift = true});
  click({195, 95});
  EXPECT_THAT(selected(), ElementsAre("b", "a"));
  driver.hold({});
  click({100, 300});
  EXPECT_THAT(selected(), IsEmpty());
  drag({150, 50}, {405, 250});
  EXPECT_THAT(selected(), ElementsAre("a"));

  driver.move_to(at({500, 300}));
  settle();
  EXPECT_FALSE(driver.wait(5));
  EXPECT_FALSE(editor->seconds_to_wait());
}

TEST_F(Viewport, a_drag_of_several_entities_is_one_undo_step_and_escape_makes_none) {
  open(two_boxes);
  editor->select({"a", "b"});
  settle();
  drag({350, 150}, {380, 190});
  EXPECT_EQ(member("a", "position"), json("[230, 100]"));
  EXPECT_EQ(member("b", "position"), json("[430, 200]"));
  undo();
  EXPECT_EQ(member("a", "position"), json("[200, 100]"));
  EXPECT_EQ(member("b", "position"), json("[400, 200]"));

  driver.move_to(at({300, 150}));
  driver.button(true);
  driver.move_to(at({300, 250}));
  EXPECT_EQ(shown_at({203, 203}), box_color);
  driver.press("Escape");
  driver.button(false);
  settle();
  EXPECT_EQ(shown_at({203, 103}), box_color);
  EXPECT_FALSE(editor->document()->unsaved);
}

TEST_F(Viewport, tools_snap_by_the_toolbars_steps_and_ctrl_does_the_opposite) {
  open(two_boxes);
  click({200, 100});
  driver.click("viewport.snap");
  driver.fill("viewport.step", "50");
  drag({200, 100}, {262, 141});
  EXPECT_EQ(member("a", "position"), json("[250, 150]"));
  driver.click("viewport.rotate");
  drag({334, 150}, {253, 234});
  EXPECT_EQ(member("a", "rotation"), json("1.5708"));
  driver.click("viewport.scale");
  drag({250, 190}, {250, 232});
  EXPECT_EQ(member("a", "scale"), json("[2, 1]"));
  driver.click("viewport.move");
  driver.hold({.ctrl = true});
  drag({250, 150}, {257, 161});
  driver.hold({});
  EXPECT_EQ(member("a", "position"), json("[257, 161]"));
  driver.press("Left");
  driver.press("Left");
  driver.press("Shift+Up");
  settle();
  EXPECT_EQ(member("a", "position"), json("[157, 160]"));
}

TEST_F(Viewport, a_drag_passes_over_an_entity_that_is_removed_under_it) {
  open(two_boxes);
  editor->select({"a", "b"});
  settle();
  driver.move_to(at({300, 150}));
  driver.button(true);
  driver.move_to(at({300, 190}));
  editor->edit("Remove", json(R"([{"op": "remove_entity", "entity": "a"}])"));
  settle();
  ASSERT_EQ(editor->document()->find("a"), nullptr);
  driver.button(false);
  settle();
  EXPECT_EQ(member("b", "position"), json("[400, 240]"));
}

TEST_F(Viewport, moving_a_part_of_an_instance_overrides_it_and_undo_puts_it_back) {
  open(R"({"id": "cart", "position": [200, 100], "prefab": "prefabs/cart"})");
  editor->select({"cart/load"});
  settle();
  drag({200, 150}, {300, 150});
  EXPECT_EQ(member("cart", "overrides"), json(R"({"load": {"position": [100, 50]}})"));
  EXPECT_EQ(shown_at({293, 143}), box_color);
  undo();
  EXPECT_NE(shown_at({293, 143}), box_color);
  EXPECT_EQ(shown_at({191, 141}), box_color);
}

TEST_F(Viewport, the_view_pans_zooms_and_frames_without_changing_the_document) {
  open(two_boxes);
  drag({100, 100}, {150, 130}, MouseCode::middle);
  EXPECT_EQ(shown_at({253, 133}), box_color);
  driver.wheel(at({250, 130}), 5);
  EXPECT_EQ(shown_at({273, 153}), box_color);
  editor->select({"b"});
  editor->run("viewport.frame");
  settle();
  EXPECT_EQ(shown_at({250, 110}), box_color);
  EXPECT_FALSE(editor->document()->unsaved);
}

TEST_F(Viewport, what_is_dropped_lands_under_the_pointer_in_its_own_space) {
  open("");
  const Json crate = Json::object({{"path", "prefabs/crate.prefab.json"}});
  ASSERT_TRUE(ui.drop({.kind = "asset", .value = crate}, at({100, 60})));
  settle();
  ASSERT_EQ(selected().size(), 1U);
  EXPECT_EQ(member(selected()[0], "prefab"), Json("prefabs/crate"));
  EXPECT_LT(tw::abs(member(selected()[0], "position").at(1).as_float() - 60), 1.5F);

  const TestProject desktop(
      std::map<std::string, std::string>{{"зелёный box.png", square_png(0x00ff00)}});
  ASSERT_TRUE(
      ui.drop({.kind = "files", .value = Json::array({desktop.folder + "/зелёный box.png"})},
              at({403, 203})));
  settle();
  EXPECT_EQ(shown_at({395, 195}), 0x00ff00U);

  const Json model = Json::array({TICKWORK_SOURCE_DIR "/samples/playground/art/robot.glb"});
  ASSERT_TRUE(ui.drop({.kind = "files", .value = model}, at({400, 250})));
  settle();
  const std::string robot = selected().at(0);
  const Json landed = member(robot, "position");
  EXPECT_TRUE(ui.find("viewport.3d")->has_mark(ui::Mark::checked));
  EXPECT_EQ(landed.at(1), Json(0));
  drag({400, 250}, {300, 250});
  EXPECT_LT(member(robot, "position").at(0).as_float(), landed.at(0).as_float());
  click({100, 20});
  EXPECT_THAT(selected(), IsEmpty());
  click({300, 225});
  EXPECT_THAT(selected(), ElementsAre(robot));
}

TEST_F(Viewport, a_dropped_model_rests_on_the_ground_and_the_next_on_top_of_it) {
  open("");
  editor->import_files({TICKWORK_SOURCE_DIR "/samples/playground/art/block.glb"}, "art");
  editor->run("viewport.top");
  settle();
  const Json block = Json::object({{"path", "art/block.glb"}});
  // It is a cube of 1 m about its origin.
  for (const float height : {0.5F, 1.5F}) {
    ASSERT_TRUE(ui.drop({.kind = "asset", .value = block}, at({320, 180})));
    settle();
    EXPECT_NEAR(member(selected().at(0), "position").at(1).as_float(), height, 1e-3);
  }
}

TEST_F(Viewport, changes_to_files_and_prefabs_show_by_themselves_and_thumbnails_follow) {
  open(two_boxes);
  const auto thumbnail_comes_to_be = [&](std::uint32_t color) {
    return editor->update_until([&] {
      const Picture picture = Thumbnails::of(*editor).get(*editor->find_asset("prefabs/crate"));
      return picture.image() != nullptr && color_at(*picture.image(), {64, 64}) == color;
    });
  };
  EXPECT_TRUE(thumbnail_comes_to_be(box_color));
  project->write("art/box.png", square_png(0x0000ff));
  EXPECT_TRUE(comes_to_show({403, 203}, 0x0000ff));
  EXPECT_TRUE(thumbnail_comes_to_be(0x0000ff));

  editor->edit(
      "Grow",
      json(
          R"([{"op": "set", "document": "prefabs/crate.prefab.json", "path": "scale", "value": [3, 3]}])"));
  settle();
  EXPECT_EQ(shown_at({427, 227}), 0x0000ffU);

  project->write("art/box.png", "no image");
  EXPECT_TRUE(editor->update_until([&] { return driver.frame(), note().starts_with("a: "); }));
  EXPECT_THAT(note(), HasSubstr("'art/box' (and 1 more)"));
}

TEST_F(Viewport, only_marked_behaviours_run_and_nothing_falls_or_reaches_the_document) {
  open(R"({"id": "fence", "position": [100, 40], "behaviours": {"Fence": {"posts": 2}}},
          {"id": "marked", "position": [100, 100], "prefab": "prefabs/crate", "behaviours": ["Slide"]},
          {"id": "plain", "position": [100, 200], "prefab": "prefabs/crate", "behaviours": ["SlideInPlay"],
           "body_2d": {"shapes": [{"size": [4, 4]}], "velocity": [0, 900]}})",
       true);
  ASSERT_TRUE(comes_to_show({203, 103}, box_color)) << note();
  EXPECT_EQ(shown_at({106, 195}), box_color);
  EXPECT_FALSE(editor->document()->unsaved);
  click({166, 42});
  EXPECT_THAT(selected(), ElementsAre("fence"));

  editor->set("fence", "behaviours.Fence.posts", 5);
  EXPECT_TRUE(comes_to_show({263, 45}, box_color));

  editor->set("fence", "behaviours.Fence.posts", -1);
  EXPECT_TRUE(editor->update_until([&] { return driver.frame(), !note().empty(); }));
  EXPECT_THAT(note(), HasSubstr("Edit-mode behaviours stopped"));
  EXPECT_EQ(shown_at({103, 103}), box_color);
  undo();
  EXPECT_TRUE(comes_to_show({263, 45}, box_color));

  driver.click("viewport.edit_mode");
  EXPECT_NE(shown_at({263, 45}), box_color);

  // Framing takes in the posts, which then lie to both sides of the middle.
  driver.click("viewport.edit_mode");
  ASSERT_TRUE(comes_to_show({263, 45}, box_color));
  editor->run("viewport.frame");
  for (const float x : {256.0F, 384.0F}) EXPECT_EQ(shown_at({x + 5, 195}), box_color);
}

}  // namespace
}  // namespace tw::editor
