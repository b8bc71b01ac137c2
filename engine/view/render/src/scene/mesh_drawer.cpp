#include "scene/mesh_drawer.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>

#include "shaders.hpp"

namespace tw::gpu {
namespace {

/// It mirrors `MeshConstants` in mesh.slang.
struct MeshConstants {
  std::array<Float4, 4> to_clip;
  std::uint32_t first_morph_delta = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t morph_count = 0;
  std::uint32_t skinned = 0;
};

constexpr auto mesh_bindings = std::to_array<VkVertexInputBindingDescription>({
    {0, sizeof(ModelVertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {1, sizeof(SkinVertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {2, sizeof(std::uint32_t), VK_VERTEX_INPUT_RATE_INSTANCE},
});
constexpr auto mesh_attributes = std::to_array<VkVertexInputAttributeDescription>({
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ModelVertex, position)},
    {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ModelVertex, normal)},
    {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(ModelVertex, tangent)},
    {3, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(ModelVertex, uv0)},
    {4, 0, VK_FORMAT_R16G16B16A16_UNORM, offsetof(ModelVertex, color)},
    {5, 1, VK_FORMAT_R16G16B16A16_UINT, offsetof(SkinVertex, joints)},
    {6, 1, VK_FORMAT_R16G16B16A16_UNORM, offsetof(SkinVertex, weights)},
    {7, 2, VK_FORMAT_R32_UINT, 0},
});
constexpr VertexLayout mesh_vertices{mesh_bindings, mesh_attributes};

PipelineState mesh_state(const Batch& batch, MeshStage stage) {
  constexpr std::array topologies{VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                  VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                  VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
  PipelineState state{
      .vertex = "material_vertex",
      .fragment = "material_fragment",
      .vertices = &mesh_vertices,
      .topology = topologies[static_cast<std::size_t>(batch.key.primitive->topology)],
      .writes_depth = true,
      .specialisation = static_cast<std::uint32_t>(batch.key.alpha)};
  if (stage == MeshStage::color) {
    state.blend = batch.is_blended();
    state.writes_depth = !state.blend;
    return state;
  }
  const bool has_holes = batch.key.alpha != AlphaMode::opaque || batch.key.shader != nullptr;
  state.fragment = has_holes ? "material_depth" : "";
  state.specialisation = std::min(state.specialisation, 1U);
  // The depth pass is a hair too far, so that no rounding can hide the colour pass behind it.
  state.depth_bias = stage == MeshStage::shadow ? 1 : 0.02F;
  return state;
}

void issue_draw(const SceneFrame& shared, VkCommandBuffer commands, const DrawSet& set,
                const DrawSet::Draw& draw) {
  if (!set.indirect) {
    const MeshLod& lod = draw.batch->key.primitive->lods[draw.lod];
    vkCmdDrawIndexed(commands, lod.index_count, draw.count, lod.first_index, 0, draw.first);
    ++shared.stats.draw_calls;
    return;
  }
  constexpr std::uint32_t most_in_a_call = 65535;
  constexpr std::uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
  for (std::uint32_t done = 0; done < draw.count; done += most_in_a_call) {
    vkCmdDrawIndexedIndirect(commands, shared.graph.buffer(set.indirect->commands).get(),
                             VkDeviceSize{draw.first + done} * stride,
                             std::min(draw.count - done, most_in_a_call), stride);
    ++shared.stats.draw_calls;
  }
}

/// A pipeline whose shader reads what nothing binds may crash the driver.
void refuse_own_resources(const ShaderAsset& shader, const ShaderVariant& variant) {
  constexpr auto provided = std::to_array<std::string_view>(
      {"view", "instances", "deformations", "lights", "light_cells", "shadow_map", "sky_light",
       "ambient_occlusion", "scene_depth", "panorama", "casters", "mesh", "material",
       "morph_deltas", "base_color_map", "metallic_roughness_map", "normal_map", "occlusion_map",
       "emissive_map"});
  for (const ShaderResource& resource : variant.resources) {
    if (std::ranges::find(provided, resource.name) != provided.end()) continue;
    throw Error{{.code = "render.material_resource",
                 .message = concat({"the material '", shader.name, "' declares '", resource.name,
                                    "', which nothing fills"}),
                 .remedy = "Use the entity's material.parameters and the model's own maps. Write a "
                           "constant as 'static const'."}};
  }
}

}  // namespace

MeshDrawer::MeshDrawer(const Device& device, const Layouts& layouts)
    : device_(device),
      layouts_(layouts),
      standard_(device, standard_shader(), {&layouts.scene, &layouts.material},
                sizeof(MeshConstants)),
      standard_traced_(device, standard_traced_shader(), {&layouts.scene, &layouts.material},
                       sizeof(MeshConstants)) {}

Program& MeshDrawer::program_for(const ShaderAsset* shader, bool traced) {
  if (shader == nullptr) return traced ? standard_traced_ : standard_;
  const ShaderVariant* variant = traced ? shader->variant("ray_query") : nullptr;
  if (variant == nullptr) variant = shader->variant();
  if (const auto found = project_programs_.find(variant); found != project_programs_.end())
    return found->second;
  refuse_own_resources(*shader, *variant);
  return project_programs_
      .emplace(variant, Program(device_, variant->spirv, {&layouts_.scene, &layouts_.material},
                                sizeof(MeshConstants)))
      .first->second;
}

void MeshDrawer::draw(const SceneFrame& shared, const Target& target, const DrawSet& set) {
  if (set.draws.empty()) return;
  VkCommandBuffer commands = target.commands;
  const BufferRange listed =
      set.indirect ? shared.graph.buffer(set.indirect->visible).whole() : set.listed;
  vkCmdBindVertexBuffers(commands, 2, 1, &listed.buffer, &listed.offset);
  const bool traced = shared.profile == RenderProfile::advanced && target.stage == MeshStage::color;
  const Program* bound = nullptr;
  PipelineState bound_state;
  for (const DrawSet::Draw& draw : set.draws) {
    const Batch& batch = *draw.batch;
    if (target.stage != MeshStage::color && !batch.has_triangles()) continue;
    Program& program = program_for(batch.key.shader, traced);
    const PipelineState state = mesh_state(batch, target.stage);
    if (&program != bound || state != bound_state) {
      program.bind(commands, state, shared.graph.targets());
      program.bind_set(commands, 0, target.scene_set);
      bound = &program;
      bound_state = state;
    }
    const MeshPrimitive& primitive = *batch.key.primitive;
    program.bind_set(commands, 1, batch.material_set);
    program.push(
        commands,
        MeshConstants{target.to_clip, static_cast<std::uint32_t>(primitive.first_morph_delta),
                      primitive.vertex_count, batch.key.morph_count, batch.key.skinned ? 1U : 0U});
    batch.model->bind_geometry(commands, primitive);
    vkCmdSetFrontFace(
        commands, batch.key.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    // Either side of a wall stops light.
    const bool both_sides = batch.material().double_sided || target.stage == MeshStage::shadow;
    if (both_sides && batch.is_blended() && target.stage == MeshStage::color) {
      vkCmdSetCullMode(commands, VK_CULL_MODE_FRONT_BIT);
      issue_draw(shared, commands, set, draw);
      vkCmdSetCullMode(commands, VK_CULL_MODE_BACK_BIT);
    } else {
      vkCmdSetCullMode(commands, both_sides ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
    }
    issue_draw(shared, commands, set, draw);
  }
}

}  // namespace tw::gpu
