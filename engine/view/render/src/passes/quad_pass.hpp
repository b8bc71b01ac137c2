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
  QuadPass(const Device& device, RenderStats& stats);

  /// Copies all the drawing's quads to the GPU. Call it first in each frame.
  void load(Frame& frame, const Drawing& drawing, const Image& atlas);
  /// Clears `target` to the background, between black bars, and draws the world.
  void add_world(RenderGraph& graph, ImageId atlas, ImageId target);
  /// Draws the screen and the overlay on top of `target`.
  void add_screen(RenderGraph& graph, ImageId atlas, ImageId target);

private:
  struct Batch {
    Placement placement;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  void draw(VkCommandBuffer commands, const Batch& batch, const ImageShape& target);

  Program program_;
  RenderStats& stats_;
  const Frame* frame_ = nullptr;
  Color background_;
  float atlas_side_ = 0;
  Batch world_;
  Batch screen_;
  Batch overlay_;
};

/// The part of `target` that a rectangle of pixels covers.
[[nodiscard]] VkRect2D clipped(IVec2 origin, IVec2 size, const ImageShape& target);

}  // namespace tw::gpu
