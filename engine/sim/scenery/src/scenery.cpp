#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/entity/scene_member.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/scenery/scenery.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

namespace tw {
namespace {

Result<> refuse(const char* code, TextPieces message, TextPieces remedy) {
  const AllowHeap allow;
  return failure({.code = code, .message = concat(message), .remedy = concat(remedy)});
}

template <class Asset>
Result<> require_asset(const Content& content, Name name, const char* code) {
  if (content.find<Asset>(name) != nullptr) return {};
  return refuse(code, {"the project has no ", Asset::kind, " '", name, "'"},
                {content.suggest(Asset::kind, name.text())});
}

Result<> require_node(const ModelAsset& model, Name node) {
  if (model.node_index(node) >= 0) return {};
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const ModelNode& each : model.nodes) {
    if (!each.name.empty()) names.push_back(each.name.text());
  }
  return refuse("scene.unknown_node", {"the model '", model.name, "' has no node '", node, "'"},
                {suggest_name(node.text(), names)});
}

Result<> require_material(const Content& content, Name name) {
  return require_asset<ShaderAsset>(content, name, "scene.unknown_shader").and_then([&] {
    const ShaderVariant& code = content.find<ShaderAsset>(name)->variants.front();
    if (code.entry_point("material_vertex") != nullptr) return Result<>();
    return refuse("scene.not_a_material", {"the shader '", name, "' is not a material"},
                  {"Start it with #include \"tickwork/material.slang\"."});
  });
}

}  // namespace

Result<> check_model(const Content& content, const Model3D& model) {
  if (model.asset.empty()) {
    return refuse("scene.unknown_model", {"the model names no asset"},
                  {"Add \"asset\", with the glTF file's path less its extension."});
  }
  Result<> outcome = require_asset<ModelAsset>(content, model.asset, "scene.unknown_model");
  if (outcome && !model.node.empty()) {
    outcome = require_node(*content.find<ModelAsset>(model.asset), model.node);
  }
  if (outcome && !model.material.shader.empty()) {
    outcome = require_material(content, model.material.shader);
  }
  return outcome;
}

Result<> check_light(const Light& light) {
  if (!(light.intensity >= 0) || !(light.range > 0)) {
    return refuse(
        "scene.bad_light",
        {"a light has an intensity of ", light.intensity, " and a range of ", light.range},
        {"Keep the intensity at 0 or more, and the range above 0."});
  }
  if (light.kind == LightKind::spot && !(light.outer_angle > 0 && light.outer_angle <= 1.571F)) {
    return refuse("scene.bad_light", {"a spot light's outer_angle is ", light.outer_angle},
                  {"Give it in radians, above 0 and up to 1.57."});
  }
  return {};
}

Result<> check_camera(const Camera3D& camera) {
  if (!(camera.field_of_view > 0 && camera.field_of_view < pi)) {
    return refuse("scene.bad_camera", {"a camera's field_of_view is ", camera.field_of_view},
                  {"Give it in radians, between 0 and 3.14: 60 degrees is 1.05."});
  }
  if (!(camera.near_distance > 0 && camera.far_distance > camera.near_distance)) {
    return refuse("scene.bad_camera",
                  {"a camera sees from ", camera.near_distance, " to ", camera.far_distance, " m"},
                  {"Keep near_distance above 0, and far_distance above that."});
  }
  return {};
}

Result<> check_environment(const Content& content, const Environment& environment) {
  if (environment.sky.panorama.empty()) return {};
  return require_asset<TextureAsset>(content, environment.sky.panorama, "scene.unknown_texture");
}

const Key<Model3D> builtin::model{detail::Builtin{}, "tw:model"};
const Key<Light> builtin::light{detail::Builtin{}, "tw:light"};
const Key<Camera3D> builtin::camera_3d{detail::Builtin{}, "tw:camera_3d"};
const Key<Environment> builtin::environment{detail::Builtin{}, "tw:environment"};

namespace {

const detail::SceneMember model_member(builtin::model, [](Entity entity) {
  return check_model(viewed_world().content(), entity.read(builtin::model));
});
const detail::SceneMember light_member(builtin::light, [](Entity entity) {
  return check_light(entity.read(builtin::light));
});
const detail::SceneMember camera_3d_member(builtin::camera_3d, [](Entity entity) {
  return check_camera(entity.read(builtin::camera_3d));
});
const detail::SceneMember environment_member(builtin::environment, [](Entity entity) {
  return check_environment(viewed_world().content(), entity.read(builtin::environment));
});

}  // namespace
}  // namespace tw
