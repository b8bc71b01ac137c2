#pragma once

#include <cstddef>
#include <cstdint>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/render/renderer.hpp>

#include "frame.hpp"
#include "program.hpp"
#include "render_graph.hpp"

namespace tw::gpu {

/// Draws a frame's canvases, each in one instanced call.
class QuadPass {
public:
  QuadPass(const Device& device, Samplers& samplers, RenderStats& stats);

  /// Copies all the drawing's quads to the GPU. Call it first in each frame.
  void load(Frame& frame, const Drawing& drawing, const Image& atlas);
  /// Clears `target` to the background, between black bars, and draws the world. If the frame has
  /// a 3D scene, it draws over that instead.
  void add_world(RenderGraph& graph, ImageId atlas, ImageId target);
  /// Draws the screen and the overlay on top of `target`.
  void add_screen(RenderGraph& graph, ImageId atlas, ImageId target);

private:
  struct QuadBatch {
    Placement placement;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  std::vector<QuadRun> runs;
  };

  void draw(VkCommandBuffer commands, const QuadBatch& batch, const ImageShape& target);

  SetLayout layout_;
  Program program_;
  Samplers& samplers_;
  RenderStats& stats_;
  const Frame* frame_ = nullptr;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  Color background_;
  bool over_scene_ = false;
  float atlas_side_ = 0;
  QuadBatch world_;
  QuadBatch screen_;
  QuadBatch overlay_;
};

/// The part of `target` that a rectangle of pixels covers.
[[nodiscard]] VkRect2D clipped(IVec2 origin, IVec2 size, const ImageShape& target);

}  // namespace tw::gpu
