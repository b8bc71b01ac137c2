#include <gmock/gmock.h>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/scenery/scenery.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Content project_with(std::string_view members) {
  Content content;
  content.add(ModelAsset{.name = "art/castle", .nodes = {{.name = "gate"}}});
  content.add(ShaderAsset{"shaders/blur", {ShaderVariant{}}});
  const std::string text = concat({"{\"entities\": [{\"id\": \"it\",\n", members, "}]}"});
  content.add_scene("main", parse_json(text, "main.scene.json").value());
  return content;
}

std::string problem_with(std::string_view members) {
  const Diagnostics problems = check_scenes(project_with(members));
  return problems.empty() ? "none" : to_string(problems.front());
}

TEST(Scenery, a_scene_gives_entities_models_lights_cameras_and_an_environment) {
  const Content content = project_with(R"(
      "model": {"asset": "art/castle", "node": "gate", "material": {"roughness": 0.25}},
      "light": {"kind": "spot", "color": "#ff0000"}, "camera_3d": {"field_of_view": 1},
      "environment": {"sky": {"clouds": 0}, "tone_mapping": "filmic"})");
  World world({.content = &content});
  ASSERT_TRUE(load_scene(world, "main"));
  const ReadScope scope(world);
  const Entity entity = find_entity("it");
  EXPECT_EQ(entity.read(builtin::model).material, MaterialOverride{.roughness = 0.25F});
  EXPECT_EQ(entity.read(builtin::light).kind, LightKind::spot);
  EXPECT_EQ(entity.read(builtin::camera_3d).field_of_view, 1);
  EXPECT_EQ(entity.read(builtin::environment).sky, Sky{.clouds = 0});
}

TEST(Scenery, a_mistake_is_reported_at_its_line_with_a_remedy) {
  EXPECT_THAT(problem_with(R"("model": {"asset": "art/castel"})"),
              AllOf(HasSubstr("main.scene.json:2"), HasSubstr("Did you mean 'art/castle'?")));
  EXPECT_THAT(problem_with(R"("model": {})"), HasSubstr("names no asset"));
  EXPECT_THAT(problem_with(R"("model": {"asset": "art/castle", "node": "gates"})"),
              HasSubstr("Did you mean 'gate'?"));
  EXPECT_THAT(
      problem_with(R"("model": {"asset": "art/castle", "material": {"shader": "shaders/blur"}})"),
      HasSubstr("scene.not_a_material"));
  EXPECT_THAT(problem_with(R"("camera_3d": {"field_of_view": 60})"), HasSubstr("in radians"));
  EXPECT_THAT(problem_with(R"("camera_3d": {"near_distance": 0})"), HasSubstr("scene.bad_camera"));
  EXPECT_THAT(problem_with(R"("light": {"kind": "spot", "outer_angle": 45})"),
              HasSubstr("in radians"));
  EXPECT_THAT(problem_with(R"("light": {"range": 0})"), HasSubstr("scene.bad_light"));
  EXPECT_THAT(problem_with(R"("environment": {"sky": {"panorama": "sky"}})"),
              HasSubstr("no texture 'sky'"));
}

TEST(Scenery, looks_are_not_hashed_but_which_model_it_is_is) {
  const Content content =
      project_with(R"("model": {"asset": "art/castle"}, "light": {}, "environment": {})");
  World world({.content = &content});
  ASSERT_TRUE(load_scene(world, "main"));
  const auto before = world.hash();
  ASSERT_TRUE(world.run([] {
    const Entity entity = find_entity("it");
    entity.get(builtin::model).tint = {1, 0, 0};
    entity.get(builtin::light).intensity = 9;
    entity.get(builtin::environment).fog.density = 1;
  }));
  EXPECT_EQ(world.hash(), before);
  ASSERT_TRUE(world.run([] { find_entity("it").get(builtin::model).node = "gate"; }));
  EXPECT_NE(world.hash(), before);
}

}  // namespace
}  // namespace tw
