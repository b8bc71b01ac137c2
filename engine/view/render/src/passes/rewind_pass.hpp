#pragma once

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/render/renderer.hpp>

#include "frame.hpp"
#include "program.hpp"
#include "render_graph.hpp"

namespace tw::gpu {

/// Copies the scene to the target, with the look of time running backwards.
class RewindPass {
public:
  RewindPass(const Device& device, Samplers& samplers, RenderStats& stats);

  void add_to(RenderGraph& graph, Frame& frame, const Drawing& drawing, ImageId scene,
              ImageId target);

private:
  SetLayout layout_;
  Program program_;
  Samplers& samplers_;
  RenderStats& stats_;
};

}  // namespace tw::gpu
