#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "scene/scene_frame.hpp"

namespace tw::gpu {

enum class MeshStage : std::uint8_t { shadow, depth, color };

/// Records the draws of meshes, with the standard material's shader or with a project's own.
class MeshDrawer {
public:
  struct Target {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    MeshStage stage = MeshStage::color;
    VkDescriptorSet scene_set = VK_NULL_HANDLE;
    std::array<Float4, 4> to_clip;
  };

  MeshDrawer(const Device& device, const Layouts& layouts);

  void draw(const SceneFrame& shared, const Target& target, const DrawSet& set);
  /// Call it, with the GPU idle, when the project's shaders may have been replaced.
  void forget_project_shaders() { project_programs_.clear(); }

private:
  [[nodiscard]] Program& program_for(const ShaderAsset* shader, bool traced);

  const Device& device_;
  const Layouts& layouts_;
  Program standard_;
  Program standard_traced_;
  std::map<const ShaderVariant*, Program> project_programs_;
};

}  // namespace tw::gpu
