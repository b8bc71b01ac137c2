#include <cstring>

#include <tickwork/files/file_system.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>

#include "scene_fixture.hpp"

namespace tw {
namespace {

/// Of a rough white surface that faces both the light and the eye: 96% scattered, and 1% mirrored.
constexpr float head_on = 0.97F;

auto looks_grey(float light) { return looks(shown(light), shown(light), shown(light)); }

TEST_F(Scenes3D, a_matt_surface_is_lit_by_the_cosine_and_its_back_is_not_drawn) {
  scene.model({.asset = "square"}, {.position = left_side});
  scene.model({.asset = "square"},
              {.position = right_side, .rotation = Quat::around({0, 1, 0}, pi)});
  sun({0, -0.866F, -0.5F}, 1);
  capture();
  EXPECT_THAT(at(left_side), looks_grey(0.5F * head_on));
  EXPECT_THAT(at(right_side), looks(0, 0, 0));
}

TEST_F(Scenes3D, mirrored_models_and_the_backs_of_double_sided_ones_are_lit_as_fronts) {
  content.add(shapes::square("leaf", {.metallic = 0, .double_sided = true}));
  begin();
  scene.model({.asset = "square"}, {.position = left_side, .scale = {-1, 1, 1}});
  scene.model({.asset = "leaf"}, {.position = right_side, .rotation = Quat::around({0, 1, 0}, pi)});
  sun({0, 0, -1});
  capture();
  EXPECT_THAT(at(left_side), looks_grey(0.5F * head_on));
  EXPECT_THAT(at(right_side), looks_grey(0.5F * head_on));
}

TEST_F(Scenes3D, a_map_follows_its_transform_and_its_set_of_coordinates) {
  ModelMaterial material{.unlit = true,
                         .base_color_map = stripes("map", {255, 0, 0, 255, 0, 0, 255, 255})};
  const auto expect_left = [&](int red, int blue) {
    show_material(material);
    capture();
    EXPECT_THAT(at(left_side), looks(red, 0, blue));
    EXPECT_THAT(at(right_side), looks(blue, 0, red));
  };
  expect_left(255, 0);
  material.base_color_map.offset = {0.5F, 0};
  expect_left(0, 255);
  material.base_color_map.uv_set = 1;
  expect_left(255, 0);
}

TEST_F(Scenes3D, a_normal_map_tilts_the_light_with_green_up) {
  show_material(
      {.metallic = 0, .normal_map = stripes("map", {128, 218, 218, 255, 128, 37, 218, 255})});
  sun({0, -1, -1});
  capture();
  EXPECT_THAT(at(left_side), looks_grey(0.5F * head_on));
  EXPECT_THAT(at(right_side), looks(0, 0, 0, 12));
}

TEST_F(Scenes3D, metalness_occlusion_and_emission_come_from_their_maps) {
  show_material({.metallic_roughness_map = stripes("map", {0, 255, 0, 255, 0, 0, 255, 255})});
  sun({0, -1, -1});
  capture();
  EXPECT_THAT(at(left_side), looks_grey(0.5F * 0.707F * head_on));
  EXPECT_THAT(at(right_side), looks(0, 0, 0)) << "a mirror shows the sun only at one angle";

  const Color grey = Color::rgb(0x808080);
  scene.environment.sky = {.zenith = grey, .horizon = grey, .ground = grey, .clouds = 0};
  scene.environment.ambient = 1;
  show_material({.metallic = 0,
                 .emissive = {0.5F, 0, 0},
                 .occlusion_map = stripes("occlusion", {255, 0, 0, 255, 0, 0, 0, 255}),
                 .emissive_map = stripes("glow", {0, 0, 0, 255, 255, 255, 255, 255})});
  capture();
  EXPECT_THAT(at(left_side), looks(128, 128, 128)) << "white under an even sky matches the sky";
  EXPECT_THAT(at(right_side), looks(shown(0.5F), 0, 0));
}

TEST_F(Scenes3D, alpha_is_ignored_or_cuts_out_or_blends) {
  content.settings.background = Color::rgb(0x0000ff);
  ModelMaterial material{.unlit = true,
                         .base_color_map = stripes("map", {255, 0, 0, 64, 255, 0, 0, 191})};
  show_material(material);
  EXPECT_THAT((capture(), at(left_side)), looks(255, 0, 0));

  material.alpha_mode = AlphaMode::mask;
  show_material(material);
  EXPECT_THAT((capture(), at(left_side)), looks(0, 0, 255));
  EXPECT_THAT(at(right_side), looks(255, 0, 0));

  material.alpha_mode = AlphaMode::blend;
  show_material(material);
  EXPECT_THAT((capture(), at(left_side)), looks(shown(0.25F), 0, shown(0.75F)));
}

TEST_F(Scenes3D, blended_models_are_drawn_from_far_to_near) {
  content.add(shapes::square("pane", {.unlit = true}));
  begin();
  scene.model({.asset = "pane", .tint = {1, 0, 0, 0.5F}}, {.position = {0, 0, 1}});
  scene.model({.asset = "pane", .tint = {0, 1, 0, 0.5F}}, {});
  capture();
  EXPECT_THAT(at({}), looks(shown(0.5F), shown(0.25F), 0));
}

TEST_F(Scenes3D, joints_and_morph_targets_move_a_mesh_even_into_view) {
  ModelAsset model = shapes::square("puppet", {.unlit = true});
  model.nodes[0].skin = 0;
  model.nodes.push_back({.name = "bone", .rest = {.position = {50, 0, 0}}});
  const Box3 reach{{-0.5F, -0.5F, 0}, {0.5F, 1.5F, 0}};
  model.skins = {{.joints = {{1, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, reach}}}};
  model.skin_vertices.assign(4, {.weights = {65535, 0, 0, 0}});
  model.morph_deltas.assign(4, {.position = {0, 1, 0}});
  model.morph_weights = {0};
  model.meshes[0].morph_targets = {"up"};
  model.meshes[0].primitives[0].first_skin_vertex = 0;
  model.meshes[0].primitives[0].first_morph_delta = 0;
  content.add(model);
  begin();
  const std::array pose{NodePose{}, NodePose{.position = {1, 0, 0}}};
  for (const RenderProfile profile : {RenderProfile::baseline, RenderProfile::gpu_driven}) {
    renderer->set_profile(profile);
    scene.model({.asset = "puppet"}, {}, {pose, std::array{0.75F}});
    capture();
    EXPECT_THAT(at({1, 0.75F, 0}), looks(255, 255, 255));
    EXPECT_THAT(at({1, 0, 0}), looks(0, 0, 0));
  }
}

TEST_F(Scenes3D, a_node_is_drawn_alone_with_its_origin_at_the_entity) {
  ModelAsset kit = shapes::square("kit", {.unlit = true});
  kit.nodes.push_back({.name = "door", .rest = {.position = {9, 9, 9}}});
  kit.nodes.push_back({.name = "handle", .parent = 1, .rest = {.position = {1, 0, 0}}, .mesh = 0});
  content.add(kit);
  begin();
  scene.model({.asset = "kit", .node = "door"}, {});
  capture();
  EXPECT_THAT(at({1, 0, 0}), looks(255, 255, 255));
  EXPECT_THAT(at({}), looks(0, 0, 0));
}

ShaderAsset flag_shader() {
  const std::string bytes = real_file_system()
                                .read(TICKWORK_BINARY_DIR "/engine/view/render/flag.spv", 1U << 20U)
                                .value();
  ShaderVariant code{.spirv = std::vector<std::uint32_t>(bytes.size() / 4),
                     .entry_points = {{"material_vertex"}}};
  std::memcpy(code.spirv.data(), bytes.data(), bytes.size());
  return {"flag", {code}};
}

TEST_F(Scenes3D, a_slang_material_colours_cuts_and_moves_a_surface) {
  content.add(flag_shader());
  begin();
  scene.seconds = pi / 2;
  scene.model({.asset = "square", .material = {.shader = "flag", .parameters = {1, 0, 0}}},
              {.scale = {2, 2, 2}});
  sun({0, 0, -1});
  capture();
  EXPECT_THAT(at(left_side), looks_grey(0.5F * head_on));
  EXPECT_THAT(at(right_side), looks(shown(0.5F * head_on), shown(0.005F), shown(0.005F)));
  EXPECT_THAT(at({0, 0.05F, 0}), looks(0, 0, 0));
  EXPECT_THAT(at({-0.5F, 1.01F, 0}), looks_grey(0.5F * head_on));
}

}  // namespace
}  // namespace tw
