#include <filesystem>
#include <random>

#include "device_features.hpp"
#include "scene_fixture.hpp"

namespace tw {
namespace {

TEST(Profiles, each_falls_back_to_the_one_before_and_says_what_is_lacking) {
  gpu::DeviceFeatures features{true, true, true, true, true, true};
  const auto choice = [&](RenderProfile wanted) {
    const gpu::ProfileChoice chosen = gpu::choose_profile(features, wanted);
    return concat({name_of(chosen.profile), ": ", chosen.lacks});
  };
  EXPECT_EQ(choice(RenderProfile::advanced), "advanced: ");
  EXPECT_EQ(choice(RenderProfile::baseline), "baseline: ");
  features.ray_queries = false;
  EXPECT_EQ(choice(RenderProfile::advanced), "gpu_driven: ray queries");
  features.multi_draw_indirect = false;
  EXPECT_EQ(choice(RenderProfile::advanced), "baseline: multiple indirect draws");
}

TEST(PipelineCache, is_kept_between_runs_unless_damaged_and_2d_needs_one_pipeline) {
  const std::string path = concat({testing::TempDir(), "pipelines-", std::random_device()()});
  const Content content;
  const auto run = [&] {
    Renderer renderer = Renderer::create({.pipeline_cache_path = path}).value();
    Drawing drawing(content);
    drawing.screen().rect({0, 0, 4, 4}, {});
    EXPECT_TRUE(renderer.capture(drawing));
    EXPECT_EQ(renderer.stats().pipelines, 1);
    return renderer.stats().pipeline_cache_restored;
  };
  EXPECT_FALSE(run());
  EXPECT_TRUE(run());
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 1);
  EXPECT_FALSE(run());
  std::filesystem::remove(path);
}

TEST_F(Scenes3D, instances_share_draws_and_the_unseen_and_the_far_cost_less) {
  const auto draw = [&](int count, float z) {
    for (int index = 0; index < count; ++index)
      scene.model({.asset = "ball"}, {.position = {0, 0, z}});
    capture();
    return renderer->stats();
  };
  draw(1, 1.5F);
  const RenderStats one = draw(1, 1.5F);
  EXPECT_EQ(one.triangles, 588);
  EXPECT_EQ(draw(20, 1.5F).draw_calls, one.draw_calls);
  EXPECT_EQ(draw(1, -20).triangles, 108);
  EXPECT_EQ(draw(1, 9).triangles, 0);
}

TEST_F(Scenes3D, only_models_that_changed_are_sent_again) {
  std::vector<ModelId> crowd(50);
  for (ModelId& id : crowd) id = scene.add_model({.asset = "cube"}, {});
  EXPECT_EQ((capture(), renderer->stats().instances_sent), 50);
  EXPECT_EQ((capture(), renderer->stats().instances_sent), 0);
  scene.change_model(crowd[7], {.asset = "cube", .material = {.emissive = {}}},
                     {.position = {1.2F, 0, 0}});
  begin();  // A frame that is never drawn loses nothing.
  EXPECT_EQ((capture(), renderer->stats().instances_sent), 1);
  EXPECT_THAT(at({1.2F, 0, 0}), looks(255, 255, 255));
}

TEST_F(Scenes3D, the_gpu_draws_the_picture_of_baseline_while_models_and_the_camera_change) {
  std::mt19937 random(6);
  const auto between = [&](float low, float high) {
    return lerp(low, high, static_cast<float>(random() % 1000) / 1000);
  };
  const auto add_any = [&] {
    const float size = between(0.4F, 1.6F);
    return scene.add_model(
        {.asset = random() % 2 == 0 ? Name("ball") : Name("cube"),
         .tint = {between(0, 1), between(0, 1), between(0, 1), random() % 9 == 0 ? 0.6F : 1}},
        {.position = {between(-5, 5), between(-3, 3), between(-8, 1)},
         .rotation = Quat::from_euler({between(0, 6), between(0, 6), 0}),
         .scale = {random() % 4 == 0 ? -size : size, size, random() % 4 == 0 ? 2 * size : size}});
  };
  scene.environment = {.shadow_distance = 12};
  std::vector<ModelId> models;
  for (int frame = 0; frame < 5; ++frame) {
    for (int count = 0; count < 30; ++count) models.push_back(add_any());
    for (int count = 0; count < 10; ++count) {
      std::swap(models[random() % models.size()], models.back());
      scene.remove_model(models.back());
      models.pop_back();
    }
    scene.camera.position = {between(-4, 4), between(-2, 2), 4};
    scene.camera.orthographic_height = frame == 3 ? 6 : 0;
    scene.camera.look_at({0, 0, -3});
    const auto draw = [&](RenderProfile profile) {
      renderer->set_profile(profile);
      sun({1, -2, -1});
      return capture();
    };
    const ImageAsset by_gpu = draw(RenderProfile::gpu_driven);
    const RenderStats gpu_stats = renderer->stats();
    EXPECT_LT(share_that_differs(by_gpu, draw(RenderProfile::baseline), 2), 0.001) << frame;
    EXPECT_EQ(gpu_stats.shadow_triangles, renderer->stats().shadow_triangles);
    EXPECT_LE(gpu_stats.triangles, renderer->stats().triangles);
  }
}

TEST_F(Scenes3D, the_gpu_drops_what_is_hidden_and_shows_it_in_the_frame_that_uncovers_it) {
  renderer->set_profile(RenderProfile::gpu_driven);
  const ModelId wall = scene.add_model({.asset = "square"}, {.scale = {20, 20, 1}});
  (void)scene.add_model({.asset = "cube", .material = {.emissive = {}}}, {.position = {0, 0, -3}});
  for (int frame = 0; frame < 3; ++frame) capture();
  EXPECT_EQ(renderer->stats().triangles, 2);
  scene.remove_model(wall);
  capture();
  EXPECT_THAT(at({}), looks(255, 255, 255));
}

TEST_F(Scenes3D, rays_cast_shadows_from_any_light_at_any_distance_and_follow_a_move) {
  renderer->set_profile(RenderProfile::advanced);
  if (renderer->profile() != RenderProfile::advanced)
    GTEST_SKIP() << "the device has no ray queries";
  scene.environment.shadow_distance = 0;
  (void)scene.add_model({.asset = "square"}, {.scale = {20, 20, 1}});
  const ModelId box = scene.add_model({.asset = "cube"}, {.position = {-0.8F, 5, 5}});
  sun({0, -1, -1});
  capture();
  EXPECT_THAT(at({-0.8F, 0, 0}), looks(0, 0, 0));
  EXPECT_NEAR(at({0.8F, 0, 0})[0], shown(0.5F * 0.707F * 0.97F), 3);
  EXPECT_EQ(renderer->stats().shadow_triangles, 0);

  scene.change_model(box, {.asset = "cube"},
                     {.position = {0.5F, 3, 3}, .scale = {0.5F, 0.5F, 0.5F}});
  scene.light({.intensity = 40, .range = 50}, {.position = {0, 6, 6}});
  capture();
  EXPECT_GT(at({-1, 0, 0})[0], 100);
  EXPECT_THAT(at({1, 0, 0}), looks(0, 0, 0));
}

}  // namespace
}  // namespace tw
