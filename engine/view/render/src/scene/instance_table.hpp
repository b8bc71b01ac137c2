#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "frame.hpp"
#include "render_graph.hpp"
#include "scene/batch.hpp"

namespace tw::gpu {

/// The GPU's copy of a scene's models, sorted into batches. Only what changes is sent.
class InstanceTable {
public:
  explicit InstanceTable(AssetStore& store) : store_(store) {}

  /// Follows the scene's changes, and loads the models that are new.
  void update(const Scene3D& scene);
  /// Adds the pass that sends the changes, and counts them in `sent_count`.
  BufferId add_to(RenderGraph& graph, Frame& frame, std::size_t& sent_count);

  /// None is empty.
  [[nodiscard]] std::span<const Batch* const> batches() const { return occupied_; }
  /// This frame's joints and morph weights.
  [[nodiscard]] std::span<const Float4> deformations() const { return deformations_; }
  /// Goes up when any rigid instance changes.
  [[nodiscard]] std::uint64_t rigid_revision() const { return rigid_revision_; }

private:
  /// One primitive of one node of a model.
  struct Part {
    Batch* batch = nullptr;
    std::uint32_t member = 0;
  };

  /// Returns how many parts the model has.
  std::uint32_t place_model(const Scene3D& scene, std::uint32_t slot);
  /// Returns the skin's bounds, in the model's space.
  Box3 add_joints(const ModelSkin& skin, std::span<const Affine> nodes);
  void add_weights(std::span<const float> weights);
  void set_part(Batch::Owner owner, GpuModel& model, const BatchKey& key,
                const MeshInstance& instance);
  void remove_part(const Part& part);
  [[nodiscard]] Batch& batch_for(GpuModel& model, const BatchKey& key);

  AssetStore& store_;
  std::map<const ModelAsset*, GpuModel> models_;
  std::vector<std::unique_ptr<Batch>> batches_;  ///< Oldest first, so that the order never varies.
  std::map<BatchKey, Batch*> batch_by_key_;
  std::vector<const Batch*> occupied_;
  std::vector<std::vector<Part>> parts_;  ///< By the scene's slot.
  std::vector<std::uint32_t> deformed_slots_;
  std::vector<Float4> deformations_;
  std::shared_ptr<Buffer> buffer_;
  std::uint32_t reserved_count_ = 0;
  std::uint64_t seen_revision_ = 0;
  std::uint64_t rigid_revision_ = 0;
};

}  // namespace tw::gpu
