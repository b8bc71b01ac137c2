#include "scene/layouts.hpp"

namespace tw::gpu {
namespace {

constexpr VkShaderStageFlags drawing_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

std::vector<VkDescriptorType> scene_slots(const Device& device) {
  std::vector slots{uniform_slot, storage_slot, storage_slot, storage_slot, storage_slot};
  slots.insert(slots.end(), 6, image_slot);
  if (device.traces_rays()) slots.push_back(structure_slot);
  return slots;
}

}  // namespace

Layouts::Layouts(const Device& device)
    : scene(device, drawing_stages, scene_slots(device)),
      material(
          device, drawing_stages,
          {uniform_slot, storage_slot, image_slot, image_slot, image_slot, image_slot, image_slot}),
      clusters(device, VK_SHADER_STAGE_COMPUTE_BIT, {storage_slot, storage_slot}),
      screen(device, VK_SHADER_STAGE_FRAGMENT_BIT, {uniform_slot, image_slot, image_slot}) {}

VkDescriptorSet Layouts::make_scene_set(DescriptorPool& pool, const SceneBindings& set) const {
  // Mesa 22's software driver reads every binding, even those that a shader does not use.
  const auto image = [&](const Binding& binding) {
    return binding.image.imageView != VK_NULL_HANDLE ? binding : set.panorama;
  };
  return pool.make(scene,
                   {set.view, set.instances, set.deformations, set.lights, set.light_cells,
                    image(set.shadow_map), image(set.sky_light), image(set.ambient_occlusion),
                    image(set.scene_depth), set.panorama, image(set.atlas), set.casters});
}

}  // namespace tw::gpu
