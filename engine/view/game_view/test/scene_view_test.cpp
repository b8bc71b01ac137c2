#include <gmock/gmock.h>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/game_view/scene_view.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

Content dot_content() {
  Content content;
  content.add_image(
      {.name = "dot", .width = 2, .height = 2, .pixels = std::vector<std::uint8_t>(16)});
  return content;
}

class SceneViewTest : public testing::Test {
public:
  SceneViewTest() {
    tick([&] { hero = make_dot({10, 10}); });
  }

  static Entity make_dot(Vec2 position) {
    const Entity entity = create_entity({.position = position});
    entity.add(builtin::sprite, {.sheet = "dot"});
    return entity;
  }
  template <class Change>
  void tick(Change change) {
    scene.remember();
    ASSERT_TRUE(world.run(change));
    ASSERT_TRUE(world.step());
    scene.begin_frame(0.5F);
  }
  Quad drawn() {
    drawing.begin({640, 360});
    Canvas world_canvas = drawing.world();
    Canvas screen = drawing.screen();
    scene.draw(world_canvas, screen);
    std::vector<Quad> quads(drawing.world_list.size());
    drawing.world_list.write(quads.data());
    EXPECT_EQ(quads.size(), 1);
    return quads.at(0);
  }
  Vec2 drawn_at() {
    const Quad quad = drawn();
    return quad.corner + ((quad.across + quad.down) / 2);
  }

  Content content = dot_content();
  World world{{.content = &content}};
  SceneView scene{world};
  Drawing drawing{content};
  Entity hero;
};

TEST_F(SceneViewTest, what_a_rollback_moved_closes_in_on_its_place_unless_it_teleported) {
  const auto correct = [&](const auto& change) {
    scene.before_correction();
    ASSERT_TRUE(world.run(change));
    scene.after_correction();
    scene.begin_frame(0.5F);
  };
  tick([&] { hero.move_by({4, 0}); });
  EXPECT_EQ(drawn_at(), (Vec2{12, 10}));
  correct([&] { hero.move_by({0, 20}); });
  EXPECT_EQ(drawn_at(), (Vec2{12, 10}));
  scene.begin_frame(0.5F, 0.06F);
  EXPECT_EQ(drawn_at(), (Vec2{12, 20}));
  scene.begin_frame(0.5F, 1);
  EXPECT_EQ(drawn_at(), (Vec2{12, 30}));
  correct([&] { hero.teleport({40, 40}); });
  EXPECT_EQ(drawn_at(), (Vec2{40, 40}));
}

TEST_F(SceneViewTest, a_sprite_glides_from_the_last_tick_whether_or_not_that_was_drawn) {
  EXPECT_EQ(drawn_at(), (Vec2{10, 10}));
  tick([&] { hero.move_by({4, 0}); });
  EXPECT_EQ(drawn_at(), (Vec2{12, 10}));
  tick([&] { hero.move_by({4, 0}); });
  tick([&] { hero.move_by({0, 8}); });
  EXPECT_EQ(drawn_at(), (Vec2{18, 14}));
}

TEST_F(SceneViewTest, nothing_glides_after_a_teleport_a_rebirth_a_hiding_or_a_jump_in_time) {
  tick([&] { hero.teleport({50, 10}); });
  EXPECT_EQ(drawn_at().x, 50);
  tick([&] { hero.kill(); });
  tick([&] { hero = make_dot({90, 10}); });
  EXPECT_EQ(drawn_at().x, 90);
  tick([&] { hero.sprite().visible = false; });
  tick([&] { hero.move_by({20, 0}); });
  tick([&] { hero.sprite().visible = true; });
  EXPECT_EQ(drawn_at().x, 110);
  tick([&] { hero.move_by({20, 0}); });
  scene.forget();
  EXPECT_EQ(drawn_at().x, 130);
}

TEST_F(SceneViewTest, turning_takes_the_short_way_and_a_flip_does_not_shrink) {
  tick([&] { hero.set_rotation(pi - 0.1F); });
  tick([&] { hero.set_rotation(0.1F - pi); });
  EXPECT_NEAR(drawn().across.x, -2, 1e-4);
  tick([&] { hero.transform().scale.x = -1; });
  EXPECT_NEAR(length(drawn().across), 2, 1e-4);
}

TEST_F(SceneViewTest, a_sprite_that_cannot_be_drawn_names_its_entity) {
  tick([&] {
    hero.set_name("hero");
    hero.sprite().frame = 7;
  });
  EXPECT_THAT([&] { drawn(); },
              testing::ThrowsMessage<Fault>(testing::HasSubstr("no frame 7 (the sprite of hero")));
}

TEST_F(SceneViewTest, the_camera_glides_but_cuts_to_another) {
  EXPECT_EQ(scene.camera({640, 360}).to_screen({7, 9}), (Vec2{7, 9}));
  tick([&] { hero.add(builtin::camera); });
  tick([&] {
    hero.move_by({10, 0});
    hero.get(builtin::camera).zoom = 3;
  });
  EXPECT_EQ(scene.camera({640, 360}).position, (Vec2{15, 10}));
  EXPECT_EQ(scene.camera({640, 360}).zoom, 2);
  tick([&] { create_entity({.position = {500, 0}}).add(builtin::camera); });
  EXPECT_EQ(scene.camera({640, 360}).position, (Vec2{500, 0}));
}

TEST_F(SceneViewTest, an_entity_with_no_sprite_glides_once_a_view_has_asked_for_it) {
  Entity marker;
  const auto shown_x = [&] {
    const ReadScope scope(world);
    return scene.position(marker).x;
  };
  tick([&] { marker = create_entity(); });
  EXPECT_EQ(shown_x(), 0);
  tick([&] { marker.move_by({6, 0}); });
  EXPECT_EQ(shown_x(), 3);
}

}  // namespace
}  // namespace tw
