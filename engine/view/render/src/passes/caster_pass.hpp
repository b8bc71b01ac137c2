#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "scene/scene_frame.hpp"

namespace tw::gpu {

/// Keeps the structure that shadow rays are traced in. The GPU rebuilds it when a caster changes.
class CasterPass {
public:
  explicit CasterPass(const Device& device);

  /// It fills in the frame's binding. `revision` tells one state of the casters from another.
  [[nodiscard]] BufferId add_to(SceneFrame& shared, std::uint64_t revision);

private:
  /// It mirrors `Constants` in casters.slang.
  struct Constants {
    VkDeviceAddress mesh_address = 0;
    std::uint32_t first_instance = 0;
    std::uint32_t instance_count = 0;
    std::uint32_t first_caster = 0;
  };

  [[nodiscard]] VkAccelerationStructureGeometryKHR geometry() const;
  void make_room(Frame& frame, std::uint32_t count);
  BufferId add_rebuild(const SceneFrame& shared);

  const Device& device_;
  SetLayout layout_;
  Program program_;
  std::vector<Constants> jobs_;
  std::shared_ptr<Buffer> casters_;
  std::shared_ptr<Buffer> scratch_;
  std::shared_ptr<AccelerationStructure> structure_;
  std::uint64_t revision_ = 0;
};

}  // namespace tw::gpu
