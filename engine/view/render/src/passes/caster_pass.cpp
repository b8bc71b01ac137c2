#include "passes/caster_pass.hpp"

#include <bit>

#include "shaders.hpp"

namespace tw::gpu {

CasterPass::CasterPass(const Device& device)
    : device_(device),
      layout_(device, VK_SHADER_STAGE_COMPUTE_BIT, {storage_slot, storage_slot}),
      program_(device, casters_shader(), {&layout_}, sizeof(Constants)) {}

VkAccelerationStructureGeometryKHR CasterPass::geometry() const {
  return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
          .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
          .geometry = {
              .instances = {
                  .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                  .data = {casters_->address()}}}};
}

void CasterPass::make_room(Frame& frame, std::uint32_t count) {
  if (structure_ && structure_->capacity() >= count) return;
  const std::uint32_t capacity = std::bit_ceil(count);
  frame.grow(casters_, capacity * sizeof(VkAccelerationStructureInstanceKHR),
             build_input_usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  frame.retire(std::move(structure_));
  structure_ = std::make_shared<AccelerationStructure>(device_, geometry(), capacity);
  frame.grow(scratch_, structure_->scratch_bytes(), scratch_usage);
}

BufferId CasterPass::add_to(SceneFrame& shared, std::uint64_t revision) {
  const bool stale = std::exchange(revision_, revision) != revision || !structure_;
  const BufferId id = stale ? add_rebuild(shared) : shared.graph.import(structure_->buffer());
  shared.bindings.casters.structure = structure_->get();
  return id;
}

BufferId CasterPass::add_rebuild(const SceneFrame& shared) {
  jobs_.clear();
  std::uint32_t count = 0;
  for (const Batch* batch : shared.batches) {
    if (!batch->is_traced(shared.profile)) continue;
    jobs_.push_back({batch->model->traced_mesh(*batch->key.primitive), batch->first_instance,
                     batch->size(), count});
    count += batch->size();
  }
  make_room(shared.frame, count);

  RenderGraph& graph = shared.graph;
  const BufferId casters = graph.import(*casters_);
  const BufferId structure = graph.import(structure_->buffer());
  VkDescriptorSet set =
      shared.frame.descriptors.make(layout_, {casters_->whole(), shared.bindings.instances});
  graph.add({.name = "list_casters",
             .needs = {{shared.instances, Use::shader_read}, {casters, Use::compute_into}},
             .record = [this, set](VkCommandBuffer commands, const RenderGraph&) {
               program_.bind_compute(commands);
               program_.bind_set(commands, 0, set);
               for (const Constants& job : jobs_) {
                 program_.push(commands, job);
                 vkCmdDispatch(commands, (job.instance_count + 63) / 64, 1, 1);
               }
             }});
  graph.add({.name = "build_casters",
             .needs = {{casters, Use::build_from},
                       {graph.import(*scratch_), Use::build_into},
                       {structure, Use::build_into}},
             .record = [this, count](VkCommandBuffer commands, const RenderGraph&) {
               structure_->build(commands, geometry(), count, *scratch_);
             }});
  return structure;
}

}  // namespace tw::gpu
