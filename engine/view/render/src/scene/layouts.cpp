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
  return pool.make(scene, {set.view, set.instances, set.deformations, set.lights, set.light_cells,
                           set.shadow_map, set.sky_light, set.ambient_occlusion, set.scene_depth,
                           set.panorama, set.atlas, set.casters});
}

}  // namespace tw::gpu
