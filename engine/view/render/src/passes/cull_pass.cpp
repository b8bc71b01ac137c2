#include "passes/cull_pass.hpp"

#include <algorithm>
#include <cstring>

#include "shaders.hpp"

namespace tw::gpu {
namespace {

constexpr VkBufferUsageFlags computed_usage =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr std::size_t word_bytes = sizeof(std::uint32_t);

void add_zeroing(RenderGraph& graph, BufferId buffer) {
  graph.add({.name = "zero",
             .needs = {{buffer, Use::copy_into}},
             .record = [buffer](VkCommandBuffer commands, const RenderGraph& resources) {
               vkCmdFillBuffer(commands, resources.buffer(buffer).get(), 0, VK_WHOLE_SIZE, 0);
             }});
}

}  // namespace

CullPass::CullPass(const Device& device, const Layouts& layouts)
    : device_(device),
      layout_(device, VK_SHADER_STAGE_COMPUTE_BIT,
              {uniform_slot, storage_slot, storage_slot, storage_slot, storage_slot, storage_slot}),
      program_(device, cull_shader(), {&layout_, &layouts.clusters}, sizeof(Constants)),
      counts_(device, VK_BUFFER_USAGE_TRANSFER_DST_BIT) {}

void CullPass::Plan::add(Job job) {
  job.constants.first_draw = draw_count;
  job.constants.first_visible = visible_count;
  job.constants.first_history = history_count;
  draw_count += job.draw_count;
  visible_count += job.draw_count * job.batch->size();
  // By capacity, so that a batch that gains an instance does not shift the others' history.
  history_count += job.constants.lanes * job.batch->capacity;
  jobs.push_back(job);
}

CullPass::Job CullPass::whole_job(const Batch& batch) {
  const auto lod_count = static_cast<std::uint32_t>(batch.key.primitive->lods.size());
  return {&batch,
          {.first_instance = batch.first_instance,
           .instance_count = batch.size(),
           .first_lod = batch.model->first_lod(*batch.key.primitive),
           .lod_count = lod_count,
           .one_sided = batch.material().double_sided ? 0U : 1U,
           .has_triangles = batch.has_triangles() ? 1U : 0U},
          lod_count};
}

CullPass::Job CullPass::camera_job(const Batch& batch) {
  Job job = whole_job(batch);
  if (!batch.is_rigid()) return job;
  std::uint32_t most = 0;
  std::uint32_t total = 0;
  for (const MeshLod& lod : batch.key.primitive->lods) {
    if (lod.cluster_count == 0) return job;
    most = std::max(most, lod.cluster_count);
    total += lod.cluster_count;
  }
  // Each cluster needs room to list every instance, so a great crowd of large meshes goes whole.
  constexpr std::uint64_t most_listed = std::uint64_t{4} << 20U;
  if (std::uint64_t{total} * batch.capacity > most_listed) return job;
  job.constants.by_clusters = 1;
  job.constants.lanes = most;
  job.draw_count = total;
  return job;
}

DrawSet CullPass::add_early(const SceneFrame& shared) {
  camera_plan_ = {};
  for (const Batch* batch : shared.batches) {
    if (!batch->is_blended()) camera_plan_.add(camera_job(*batch));
  }
  const bool is_new =
      shared.frame.grow(history_, camera_plan_.history_count * word_bytes, computed_usage);
  history_id_ = shared.graph.import(*history_);
  if (is_new) add_zeroing(shared.graph, history_id_);
  return camera_draws(add_phase(shared, early, std::nullopt));
}

DrawSet CullPass::add_late(const SceneFrame& shared, BufferId pyramid) {
  return camera_draws(add_phase(shared, late, pyramid));
}

DrawSet CullPass::camera_draws(DrawSet::Indirect indirect) const {
  DrawSet set{.indirect = indirect};
  for (const Job& job : camera_plan_.jobs)
    set.draws.push_back({job.batch, job.constants.first_draw, job.draw_count});
  return set;
}

CascadeDraws CullPass::add_shadows(const SceneFrame& shared) {
  shadow_plan_ = {};
  for (const Batch* batch : shared.batches) {
    if (shared.view.cascade_side == 0 || !batch->is_in_cascades(shared.profile)) continue;
    Job job = whole_job(*batch);
    job.constants.lanes = cascade_count;
    job.draw_count *= cascade_count;
    shadow_plan_.add(job);
  }
  const DrawSet::Indirect indirect = add_phase(shared, shadow, std::nullopt);
  CascadeDraws cascades;
  for (std::uint32_t cascade = 0; cascade < cascade_count; ++cascade) {
    cascades[cascade].indirect = indirect;
    for (const Job& job : shadow_plan_.jobs) {
      const std::uint32_t lods = job.constants.lod_count;
      cascades[cascade].draws.push_back(
          {job.batch, job.constants.first_draw + (cascade * lods), lods});
    }
  }
  return cascades;
}

DrawSet::Indirect CullPass::add_phase(const SceneFrame& shared, Phase phase,
                                      std::optional<BufferId> pyramid) {
  const Plan& plan = phase == shadow ? shadow_plan_ : camera_plan_;
  Lists& lists = lists_[phase];
  shared.frame.grow(
      lists.commands, plan.draw_count * sizeof(VkDrawIndexedIndirectCommand),
      computed_usage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  shared.frame.grow(lists.visible, plan.visible_count * word_bytes,
                    computed_usage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  const DrawSet::Indirect ids{shared.graph.import(*lists.commands),
                              shared.graph.import(*lists.visible)};
  add_zeroing(shared.graph, ids.commands);

  Pass pass{.name = "cull",
            .needs = {{shared.instances, Use::shader_read},
                      {ids.commands, Use::compute_into},
                      {ids.visible, Use::compute_into}}};
  if (phase != shadow) pass.needs.push_back({history_id_, Use::compute_into});
  if (pyramid) pass.needs.push_back({*pyramid, Use::shader_read});
  // What a phase does not read must still be bound to something.
  const BufferRange visible = lists.visible->whole();
  VkDescriptorSet set = shared.frame.descriptors.make(
      layout_, {shared.bindings.view, shared.bindings.instances, lists.commands->whole(), visible,
                phase != shadow ? history_->whole() : visible,
                pyramid ? shared.graph.buffer(*pyramid).whole() : visible});
  pass.record = [this, phase, set](VkCommandBuffer commands, const RenderGraph&) {
    dispatch(commands, phase, set);
  };
  shared.graph.add(std::move(pass));
  add_count_pass(shared, phase, ids.commands);
  return ids;
}

void CullPass::dispatch(VkCommandBuffer commands, Phase phase, VkDescriptorSet set) {
  constexpr std::uint32_t group_threads = 64;
  constexpr std::uint32_t groups_in_row = 1024;
  program_.bind_compute(commands);
  program_.bind_set(commands, 0, set);
  for (Job job : (phase == shadow ? shadow_plan_ : camera_plan_).jobs) {
    job.constants.phase = phase;
    program_.bind_set(commands, 1, job.batch->model->cluster_set());
    program_.push(commands, job.constants);
    const std::uint32_t groups =
        ((job.constants.lanes * job.batch->size()) + group_threads - 1) / group_threads;
    vkCmdDispatch(commands, std::min(groups, groups_in_row),
                  (groups + groups_in_row - 1) / groups_in_row, 1);
  }
}

void CullPass::add_count_pass(const SceneFrame& shared, Phase phase, BufferId commands) {
  counts_.reserve(phase_count * word_bytes);
  const auto record = [this, phase](VkCommandBuffer recording, const RenderGraph&) {
    const Access copying = access_of(Use::copy_into);
    const VkBufferCopy copy{.dstOffset = phase * word_bytes, .size = word_bytes};
    vkCmdCopyBuffer(recording, lists_[phase].commands->get(), counts_.get(), 1, &copy);
    memory_barrier(recording, copying,
                   {copying.stage | host_reading.stage, copying.access | host_reading.access});
  };
  shared.graph.add({.name = "count",
                    .needs = {{commands, Use::copy_from}},
                    .record = record,
                    .has_side_effect = true});
}

void CullPass::add_counts(RenderStats& stats) const {
  device_.wait_idle();
  std::array<std::uint32_t, phase_count> counts{};
  std::memcpy(counts.data(), counts_.bytes(), sizeof counts);
  stats.triangles += std::size_t{counts[early]} + counts[late];
  stats.shadow_triangles += counts[shadow];
}

}  // namespace tw::gpu
