#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tickwork/render/renderer.hpp>

#include "frame.hpp"
#include "render_graph.hpp"
#include "scene/batch.hpp"

namespace tw::gpu {

inline constexpr VkFormat light_format = VK_FORMAT_R16G16B16A16_SFLOAT;

/// What the passes of one 3D frame share. It lasts until the graph has been recorded.
struct SceneFrame {
  RenderGraph& graph;
  Frame& frame;
  const Scene3D& scene;
  const Layouts& layouts;
  Samplers& samplers;
  RenderStats& stats;
  RenderProfile profile = RenderProfile::baseline;
  std::uint32_t samples = 1;
  ViewData view;
  std::span<const Batch* const> batches;
  BufferId instances{};
  /// All but those that are images of the graph.
  SceneBindings bindings;

  /// The size of the view, halved some times and rounded up.
  [[nodiscard]] ImageShape shape(VkFormat format, unsigned halvings = 0) const {
    return {.width = ((static_cast<std::uint32_t>(view.size.x) - 1) >> halvings) + 1,
            .height = ((static_cast<std::uint32_t>(view.size.y) - 1) >> halvings) + 1,
            .format = format};
  }
  [[nodiscard]] ImageShape multisampled(VkFormat format) const {
    ImageShape result = shape(format);
    result.samples = samples;
    return result;
  }
  void draw_covering_triangle(VkCommandBuffer commands) const {
    vkCmdDraw(commands, 3, 1, 0, 0);
    ++stats.draw_calls;
  }
};

/// What culling leaves for one pass to draw.
struct DrawSet {
  /// A run of `listed` instances at one level of detail, or else a run of indirect commands.
  struct Draw {
    const Batch* batch = nullptr;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t lod = 0;
  };
  struct Indirect {
    BufferId commands{};
    BufferId visible{};
  };

  std::vector<Draw> draws;
  BufferRange listed;
  std::optional<Indirect> indirect;

  void add_needs(std::vector<Pass::Need>& needs) const {
    if (!indirect) return;
    needs.push_back({indirect->commands, Use::draw_from});
    needs.push_back({indirect->visible, Use::draw_from});
  }
};

using CascadeDraws = std::array<DrawSet, cascade_count>;

}  // namespace tw::gpu
