#include "scene_fixture.hpp"

namespace tw {
namespace {

constexpr Transform3D wall{.scale = {20, 20, 20}};

TEST_F(Scenes3D, a_point_light_fades_with_the_square_and_a_spot_keeps_to_its_cone) {
  for (const float away : {1.0F, 2.0F}) {
    scene.model({.asset = "square"}, wall);
    scene.light({.intensity = 0.8F, .range = 100}, {.position = {0, 0, away}});
    capture();
    EXPECT_NEAR(at({})[0], shown(0.97F * 0.8F / (away * away)), 3);
  }
  scene.model({.asset = "square"}, wall);
  scene.light({.kind = LightKind::spot, .inner_angle = 0.2F, .outer_angle = 0.3F},
              {.position = {0, 0, 2}});
  capture();
  EXPECT_NEAR(at({0.3F, 0, 0})[0], shown(0.97F / 4), 5);
  EXPECT_THAT(at({0.75F, 0, 0}), looks(0, 0, 0));
}

TEST_F(Scenes3D, each_of_many_lights_reaches_all_of_its_own_patch) {
  scene.model({.asset = "square"}, wall);
  std::vector<Vec3> spots;
  for (int index = 0; index < 63; ++index) {
    const Vec2 cell = to_vec2({(index % 9) - 4, (index / 9) - 3}) * 0.4F;
    spots.push_back({cell.x, cell.y, 0});
    scene.light({.color = index % 2 == 0 ? Color{1, 0, 0} : Color{0, 1, 0},
                 .intensity = 0.03F,
                 .range = 0.28F},
                {.position = {cell.x, cell.y, 0.1F}});
  }
  capture();
  for (std::size_t index = 0; index < spots.size(); ++index) {
    for (const Vec3 offset :
         {Vec3{0.09F, 0, 0}, Vec3{-0.09F, 0, 0}, Vec3{0, 0.09F, 0}, Vec3{0, -0.09F, 0}}) {
      EXPECT_GT(at(spots[index] + offset)[index % 2], 150) << index;
    }
    EXPECT_LT(at(spots[index])[1 - (index % 2)], 5) << index;
  }
}

TEST_F(Scenes3D, the_sun_casts_shadows_in_every_cascade_from_what_is_out_of_sight) {
  for (const float away : {1.0F, 2.2F, 5.0F, 10.0F}) {
    scene.camera.position.z = away;
    const Vec3 spot{-0.3F * away, 0, 0};
    const Transform3D overhead{.position = spot + Vec3{0, 30, 30},
                               .scale = Vec3{1, 1, 1} * (0.3F * away)};
    scene.model({.asset = "square"}, wall);
    scene.model({.asset = "cube"}, overhead);
    scene.model({.asset = "cube", .shadows = false},
                {.position = Vec3{0, 30, 30} - spot, .scale = overhead.scale});
    sun({0, -1, -1});
    capture();
    EXPECT_THAT(at(spot), looks(0, 0, 0)) << away;
    EXPECT_NEAR(at(-spot)[0], shown(0.5F * 0.707F * 0.97F), 3) << away;
  }
}

TEST_F(Scenes3D, shadows_stand_still_as_the_camera_moves) {
  scene.camera.orthographic_height = 3;
  const auto draw = [&] {
    scene.model({.asset = "square"}, wall);
    scene.model({.asset = "cube"},
                {.position = {7, 9, 13}, .rotation = Quat::from_euler({0.3F, 0.4F, 0.5F})});
    sun({-7, -9, -13});
    return capture();
  };
  const ImageAsset before = draw();
  EXPECT_THAT(at({}), looks(0, 0, 0));
  // With no perspective this changes nothing but the cascades.
  scene.camera.position.z += 0.013F;
  EXPECT_EQ(share_that_differs(before, draw(), 2), 0);
}

TEST_F(Scenes3D, a_panorama_is_shown_and_mirrored_and_lights_things) {
  // Red lies to the left of -z, and blue to the right.
  const Name panorama =
      stripes("sky", {255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255}).texture;
  scene.environment.sky = {.panorama = panorama};
  scene.environment.ambient = 1;
  scene.camera = {.position = {3, 0, 0}, .rotation = Quat::looking({-1, 0, 0})};
  begin();
  scene.model({.asset = "ball"}, {.position = {0, 0, 0.6F}});
  scene.model({.asset = "ball", .material = {.metallic = 1, .roughness = 0}},
              {.position = {0, 0, -0.6F}});
  capture();
  EXPECT_THAT(at({0, 1, 0}), looks(255, 0, 0));
  EXPECT_THAT(at({0.5F, 0, -0.55F}), looks(0, 0, 255, 30));
  EXPECT_GT(at({0.5F, 0, 0.6F})[2], at({0.5F, 0, 0.6F})[0] + 80);
}

TEST_F(Scenes3D, corners_are_darker_and_open_walls_are_not) {
  content.settings.view_size = {160, 120};
  begin();
  scene.environment.ambient = 1;
  const auto draw = [&](float occlusion) {
    scene.environment.ambient_occlusion = occlusion;
    scene.model({.asset = "square"}, wall);
    scene.model({.asset = "square"}, {.position = {0, -1, 0},
                                      .rotation = Quat::around({1, 0, 0}, -pi / 2),
                                      .scale = wall.scale});
    capture();
    return std::pair(at({0, -0.97F, 0})[1], at({0, 0.5F, 0})[1]);
  };
  const auto [plain_corner, plain_wall] = draw(0);
  const auto [corner, open_wall] = draw(1);
  EXPECT_LT(corner, plain_corner - 4);
  EXPECT_NEAR(open_wall, plain_wall, 1);
}

TEST_F(Scenes3D, fog_and_exposure_follow_their_formulas) {
  scene.environment.fog = {
      .density = 0.5F, .start = 1, .color = Color::rgb(0x0000ff), .sky_blend = 0};
  scene.environment.exposure = 0.5F;
  show_material({.base_color = {1, 0, 0, 1}, .unlit = true});
  capture();
  EXPECT_THAT(at({}), looks(shown(0.5F * 0.368F), 0, shown(0.5F * 0.632F)));
}

TEST_F(Scenes3D, only_what_is_brighter_than_white_blooms_and_tone_mapping_keeps_it_apart) {
  scene.environment.bloom = 1;
  scene.environment.tone_mapping = ToneMapping::neutral;
  const auto draw = [&](float strength) {
    scene.model({.asset = "square", .material = {.emissive = {}, .emissive_strength = strength}},
                {});
    capture();
    return std::pair(at({})[0], at({0.65F, 0, 0})[0]);
  };
  EXPECT_THAT(draw(0.5F), testing::Pair(testing::AnyOf(shown(0.5F), shown(0.5F) - 1), 0));
  const int bright = draw(1.2F).first;
  EXPECT_THAT(draw(8), testing::Pair(testing::Gt(bright + 3), testing::Gt(60)));
}

TEST_F(Scenes3D, anti_aliasing_blends_the_pixels_of_an_edge) {
  const auto count_blended = [&](bool smooth) {
    scene.environment.anti_aliasing = smooth;
    scene.model({.asset = "square", .material = {.emissive = {}}},
                {.rotation = Quat::around({0, 0, 1}, 0.3F)});
    return std::ranges::count_if(capture().pixels,
                                 [](int value) { return value > 20 && value < 235; }) /
           3;
  };
  EXPECT_GT(count_blended(true), 30);
  EXPECT_EQ(count_blended(false), 0);
}

TEST_F(Scenes3D, billboards_and_lines_are_hidden_by_solids_and_the_canvases_lie_over_all) {
  content.add_image(
      {.name = "spark", .width = 2, .height = 1, .pixels = {255, 0, 0, 255, 0, 255, 0, 255}});
  scene.model({.asset = "square"}, {.position = {0, 0, 1}});
  scene.billboard({}, {.size = {3, 0.5F}, .sheet = "spark"});
  scene.billboard({1.3F, 0, 0.1F}, {.color = {0, 0, 1}, .additive = true});
  scene.line({-2, 0.5F, 0}, {2, 0.5F, 0}, {.thickness = 3});
  scene.line({-2, -0.5F, 0}, {2, -0.5F, 0}, {.thickness = 3, .on_top = true});
  scene.line({0, -1, -5}, {0, -1, 50}, {.thickness = 3});
  drawing.world().rect({0, 0, 4, 4}, {.color = {1, 1, 0}});
  drawing.screen().rect({2, 0, 4, 4}, {.color = {0, 1, 1}});
  capture();
  EXPECT_THAT(at({-1.3F, 0, 0}), looks(255, 0, 0));
  EXPECT_THAT(at({1.33F, 0, 0}), looks(0, 255, 255));
  EXPECT_THAT(at({}), looks(0, 0, 0));
  EXPECT_THAT(at({1.5F, 0.5F, 0}), looks(255, 255, 255));
  EXPECT_THAT(at({0, 0.5F, 0}), looks(0, 0, 0));
  EXPECT_THAT(at({0, -0.5F, 0}), looks(255, 255, 255));
  EXPECT_THAT(at({0, -1, 0.7F}), looks(255, 255, 255)) << "a line may end behind the eye";
  EXPECT_THAT(pixel({1, 1}), looks(255, 255, 0));
  EXPECT_THAT(pixel({3, 1}), looks(0, 255, 255));
}

TEST_F(Scenes3D, a_scene_keeps_between_the_black_bars_while_time_runs_backwards) {
  scene.environment.sky.visible = true;
  drawing.begin({96, 48});
  scene.begin();
  drawing.rewind.strength = 1;
  capture();
  EXPECT_THAT(pixel({15, 10}), looks(0, 0, 0, 0));
  EXPECT_GT(pixel({16, 10})[2], 100);
  EXPECT_GT(pixel({79, 10})[2], 100);
  EXPECT_THAT(pixel({80, 10}), looks(0, 0, 0, 0));
}

}  // namespace
}  // namespace tw
