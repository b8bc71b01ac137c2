#include "scene/scene_renderer.hpp"

#include <algorithm>

#include "passes/shadow_pass.hpp"
#include "scene/cpu_culling.hpp"

namespace tw::gpu {

SceneRenderer::SceneRenderer(const Device& device, Samplers& samplers, RenderStats& stats)
    : device_(device), samplers_(samplers), stats_(stats) {}

void SceneRenderer::add_to(RenderGraph& graph, Frame& frame, const Drawing& drawing,
                           RenderProfile profile, ImageId atlas, ImageId target) {
  const Scene3D& scene = *drawing.scene_3d;
  load(scene);
  InstanceTable& table = resident_->instances;
  SceneFrame& shared =
      shared_.emplace(SceneFrame{.graph = graph,
                                 .frame = frame,
                                 .scene = scene,
                                 .layouts = layouts_,
                                 .samplers = samplers_,
                                 .stats = stats_,
                                 .profile = profile,
                                 .samples = scene.environment.anti_aliasing ? 4U : 1U,
                                 .batches = table.batches(),
                                 .instances = table.add_to(graph, frame, stats_.instances_sent)});
  describe_frame(shared, drawing.letterbox().size);

  ColorInputs inputs = add_geometry(shared);
  inputs.atlas = atlas;
  inputs.sky_light = sky_.add_light(shared);
  inputs.depth_copy = depth_readers_.add_copy(shared, inputs.depth);
  if (shared.view.ambient_occlusion > 0)
    inputs.ambient_occlusion = depth_readers_.add_occlusion(shared, inputs.depth_copy);
  if (profile == RenderProfile::advanced) {
    if (!casters_) casters_.emplace(device_);
    inputs.casters = casters_->add_to(shared, earlier_revisions_ + table.rigid_revision());
  }
  post_.add_to(shared, drawing, add_color_pass(shared, meshes_, sky_, markers_, std::move(inputs)),
               target);
  resident_->assets.loader.finish();
}

void SceneRenderer::load(const Scene3D& scene) {
  if (!resident_ || resident_->generation != scene.generation()) {
    device_.wait_idle();
    if (resident_) earlier_revisions_ += resident_->instances.rigid_revision() + 1;
    meshes_.forget_project_shaders();
    resident_.reset();
    resident_ = std::make_unique<Resident>(device_, layouts_, samplers_, scene);
  }
  resident_->instances.update(scene);
}

void SceneRenderer::describe_frame(SceneFrame& shared, IVec2 size_pixels) {
  const Environment& environment = shared.scene.environment;
  shared.view = describe_view(shared.scene, size_pixels);
  const Scene3D::PlacedLight* sun = sun_of(shared.scene);
  const auto casts = [&](const Batch* batch) { return batch->is_in_cascades(shared.profile); };
  if (sun != nullptr && sun->light.shadows && environment.shadow_distance > 0 &&
      std::ranges::any_of(shared.batches, casts)) {
    fit_cascades(shared.view, environment.shadow_distance);
  }
  light_grid_.build(shared.scene, shared.view);

  Frame& frame = shared.frame;
  VkSampler around = samplers_.get({.wrap_u = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                    .between_mips = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                    .mips = true});
  shared.bindings = {
      .view = frame.put(std::span(&shared.view, 1)),
      .instances = shared.graph.buffer(shared.instances).whole(),
      .deformations = frame.put(resident_->instances.deformations()),
      .lights = frame.put(light_grid_.lights),
      .light_cells = frame.put(light_grid_.cells),
      .panorama = {resident_->assets.textures.get(environment.sky.panorama), around}};
}

ColorInputs SceneRenderer::add_geometry(const SceneFrame& shared) {
  ColorInputs inputs{.blended = sort_blended(shared),
                     .depth = shared.graph.transient(shared.multisampled(depth_format))};
  CascadeDraws casters;
  if (shared.profile == RenderProfile::baseline) {
    cull_on_cpu(shared, inputs.solid.emplace_back(), casters);
    add_depth_pass(shared, meshes_, inputs.solid.back(), inputs.depth, Use::depth_over);
  } else {
    if (!cull_) cull_.emplace(device_, layouts_);
    if (!pyramid_) pyramid_.emplace(device_);
    inputs.solid.push_back(cull_->add_early(shared));
    add_depth_pass(shared, meshes_, inputs.solid.back(), inputs.depth, Use::depth_over);
    const BufferId pyramid =
        pyramid_->add_to(shared, depth_readers_.add_copy(shared, inputs.depth));
    inputs.solid.push_back(cull_->add_late(shared, pyramid));
    add_depth_pass(shared, meshes_, inputs.solid.back(), inputs.depth, Use::depth_onto);
    casters = cull_->add_shadows(shared);
  }
  inputs.shadow_map = add_shadow_pass(shared, meshes_, std::move(casters));
  return inputs;
}

void SceneRenderer::add_gpu_counts(RenderStats& stats) const {
  if (shared_ && shared_->profile != RenderProfile::baseline) cull_->add_counts(stats);
}

}  // namespace tw::gpu
