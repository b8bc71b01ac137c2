#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "scene/scene_frame.hpp"

namespace tw::gpu {

/// Culls on the GPU, in two phases. The early one draws the clusters that the last frame showed.
/// The late one tests every cluster against the depth of those, and draws what else can be seen.
/// So nothing is ever missing, however the camera jumps. The CPU's work grows only with batches.
class CullPass {
public:
  CullPass(const Device& device, const Layouts& layouts);

  // Call these in this order, in each frame.
  [[nodiscard]] DrawSet add_early(const SceneFrame& shared);
  [[nodiscard]] DrawSet add_late(const SceneFrame& shared, BufferId pyramid);
  [[nodiscard]] CascadeDraws add_shadows(const SceneFrame& shared);

  /// Waits for the last frame that was culled here.
  void add_counts(RenderStats& stats) const;

private:
  enum Phase : std::uint8_t { early, late, shadow, phase_count };

  /// It mirrors `Constants` in cull.slang.
  struct Constants {
    std::uint32_t phase = 0;
    std::uint32_t first_instance = 0;
    std::uint32_t instance_count = 0;
    std::uint32_t lanes = 1;
    std::uint32_t first_lod = 0;
    std::uint32_t lod_count = 0;
    std::uint32_t by_clusters = 0;
    std::uint32_t one_sided = 0;
    std::uint32_t first_draw = 0;
    std::uint32_t first_visible = 0;
    std::uint32_t first_history = 0;
    std::uint32_t has_triangles = 0;
  };
  struct Job {
    const Batch* batch = nullptr;
    Constants constants;
    std::uint32_t draw_count = 0;
  };
  /// Where each batch's share of the buffers is.
  struct Plan {
    std::vector<Job> jobs;
    std::uint32_t draw_count = 1;  ///< The first holds the count of triangles.
    std::uint32_t visible_count = 0;
    std::uint32_t history_count = 0;

    void add(Job job);
  };
  struct Lists {
    std::shared_ptr<Buffer> commands;
    std::shared_ptr<Buffer> visible;
  };

  [[nodiscard]] static Job whole_job(const Batch& batch);
  [[nodiscard]] static Job camera_job(const Batch& batch);
  DrawSet::Indirect add_phase(const SceneFrame& shared, Phase phase,
                              std::optional<BufferId> pyramid);
  void dispatch(VkCommandBuffer commands, Phase phase, VkDescriptorSet set);
  void add_count_pass(const SceneFrame& shared, Phase phase, BufferId commands);
  [[nodiscard]] DrawSet camera_draws(DrawSet::Indirect indirect) const;

  const Device& device_;
  SetLayout layout_;
  Program program_;
  Plan camera_plan_;
  Plan shadow_plan_;
  std::array<Lists, phase_count> lists_;
  std::shared_ptr<Buffer> history_;
  BufferId history_id_{};
  HostBuffer counts_;
};

}  // namespace tw::gpu
