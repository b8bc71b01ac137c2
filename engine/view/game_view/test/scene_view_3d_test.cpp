#include <gmock/gmock.h>

#include <tickwork/actions/input_mapper.hpp>
#include <tickwork/audio/soundscape.hpp>
#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/effect_tracker/effect_tracker.hpp>
#include <tickwork/game_view/game_view.hpp>
#include <tickwork/game_view/scene_view.hpp>
#include <tickwork/game_view/scene_view_3d.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

// [beacon]
class Beacon : public tw::GameView {
public:
  void update(tw::ViewFrame& frame) override {
    frame.camera_3d.look_at(frame.position_3d(tw::find_entity("hero")));
  }
  void draw_3d(const tw::ViewFrame& frame, tw::Scene3D& scene) override {
    const tw::Vec3 feet = frame.position_3d(tw::find_entity("hero"));
    scene.billboard(feet + tw::Vec3{0, 2, 0}, {.brightness = 4, .additive = true});
    scene.line(feet, feet + tw::Vec3{0, 2, 0}, {.color = tw::Color::rgb(0xffcc00)});
  }
  void draw(const tw::ViewFrame& frame, tw::Canvas& /*world*/, tw::Canvas& screen) override {
    const tw::Vec3 feet = frame.position_3d(tw::find_entity("hero"));
    if (const auto at = frame.camera_3d.to_screen(feet)) screen.text("You", *at);
  }
};
// [/beacon]

Content crate_content() {
  Content content;
  content.add(ModelAsset{.name = "crate", .nodes = {{.name = "lid"}}});
  return content;
}

class SceneView3DTest : public testing::Test {
public:
  SceneView3DTest() {
    tick([&] {
      hero = create_entity({.name = "hero"});
      hero.add(builtin::model, {.asset = "crate"});
    });
  }

  template <class Change>
  void tick(Change change) {
    view.remember();
    ASSERT_TRUE(world.run(change));
    ASSERT_TRUE(world.step());
  }
  const Scene3D& show(float alpha = 0.5F) {
    drawing.begin({640, 360});
    scene.begin();
    view.show(alpha);
    return scene;
  }
  float shown_x(float alpha = 0.5F) { return show(alpha).models()[0].place.origin.x; }

  Content content = crate_content();
  World world{{.content = &content}};
  Drawing drawing{content};
  Scene3D scene{content, drawing};
  SceneView3D view{world, scene};
  Entity hero;
};

TEST_F(SceneView3DTest, a_model_glides_from_the_last_tick_and_then_costs_nothing) {
  tick([&] { hero.set_position_3d({4, 0, 0}); });
  tick([&] { hero.set_position_3d({8, 0, 0}); });
  EXPECT_EQ(shown_x(0.25F), 5);
  EXPECT_EQ(shown_x(0.5F), 6);
  tick([] {});
  EXPECT_EQ(shown_x(), 8);
  const std::uint64_t settled = scene.revision();
  tick([] {});
  EXPECT_EQ(show().revision(), settled);
  tick([&] { hero.get(builtin::model).tint = {1, 0, 0}; });
  EXPECT_EQ(show().models()[0].look.tint, (Color{1, 0, 0}));
}

TEST_F(SceneView3DTest, a_teleport_or_a_jump_in_time_does_not_glide) {
  tick([&] { hero.teleport_3d({4, 0, 0}); });
  EXPECT_EQ(shown_x(), 4);
  tick([&] { hero.set_position_3d({8, 0, 0}); });
  view.forget();
  EXPECT_EQ(shown_x(), 8);
}

TEST_F(SceneView3DTest, hidden_and_killed_models_leave_the_scene) {
  EXPECT_FALSE(show().empty());
  tick([&] { hero.get(builtin::model).visible = false; });
  EXPECT_TRUE(show().empty());
  tick([&] { hero.get(builtin::model).visible = true; });
  EXPECT_FALSE(show().empty());
  tick([&] { hero.kill(); });
  EXPECT_TRUE(show().empty());
}

TEST_F(SceneView3DTest, a_replaced_asset_is_followed_and_an_unknown_one_is_blamed_on_its_entity) {
  const std::uint64_t first = show().generation();
  content.add(ModelAsset{.name = "crate"});
  EXPECT_NE(show().generation(), first);
  EXPECT_EQ(scene.models()[0].asset, content.find<ModelAsset>("crate"));
  tick([&] { hero.get(builtin::model).asset = "crates"; });
  EXPECT_THAT([&] { show(); },
              testing::ThrowsMessage<Fault>(testing::AllOf(
                  testing::HasSubstr("hero#"), testing::HasSubstr("Did you mean 'crate'?"))));
}

TEST_F(SceneView3DTest, the_highest_camera_wins_and_glides_with_its_parent_as_lights_do) {
  tick([&] {
    const Entity lamp = create_entity({.parent = hero});
    lamp.add(builtin::camera_3d, {.field_of_view = 1, .priority = 1});
    lamp.add(builtin::light);
    create_entity().add(builtin::camera_3d, {.field_of_view = 2});
  });
  tick([&] { hero.set_position_3d({4, 0, 0}); });
  EXPECT_EQ(show().camera.field_of_view, 1);
  EXPECT_EQ(scene.camera.position.x, 2);
  EXPECT_EQ(scene.lights()[0].position.x, 2);
}

TEST_F(SceneView3DTest, a_view_aims_the_camera_and_draws_where_the_entity_is_shown) {
  tick([&] { hero.set_position_3d({4, 0, 0}); });
  show();
  const ReadScope scope(world);
  Diagnostics problems;
  const Bindings bindings(content, problems);
  InputMapper input(bindings, 1, 1);
  const SceneView sprites(world);
  Soundscape sound;
  const EffectChanges effects;
  ViewFrame frame{.world = world,
                  .input = LocalInput(input),
                  .scene = sprites,
                  .effects = effects,
                  .sound = sound,
                  .camera_3d = scene.camera,
                  .scene_3d = &view};
  Beacon beacon;
  beacon.update(frame);
  beacon.draw_3d(frame, scene);
  EXPECT_EQ(scene.billboards()[0].position, (Vec3{2, 2, 0}));
  EXPECT_LT(distance(*frame.camera_3d.to_screen({2, 0, 0}), frame.camera_3d.view_size / 2), 0.01F);
}

TEST(ViewCamera3D, a_ray_through_a_point_of_the_screen_comes_back_to_that_point) {
  for (const float height : {0.0F, 10.0F}) {
    const ViewCamera3D camera{.rotation = Quat::from_euler({0.3F, 1, 0.2F}),
                              .orthographic_height = height,
                              .view_size = {640, 360}};
    const ViewRay ray = camera.ray({100, 300});
    EXPECT_LT(distance(*camera.to_screen(ray.origin + (ray.direction * 7)), {100, 300}), 0.01F);
    EXPECT_FALSE(camera.to_screen(ray.origin - ray.direction));
  }
}

}  // namespace
}  // namespace tw
