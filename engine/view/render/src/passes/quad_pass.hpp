#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/render/renderer.hpp>

#include "frame.hpp"
#include "program.hpp"
#include "render_graph.hpp"

namespace tw::gpu {

/// The pictures of a frame's insets.
using InsetImages = std::map<const Drawing*, Image*>;

/// Draws a frame's canvases, each in one instanced call.
class QuadPass {
public:
  QuadPass(const Device& device, Samplers& samplers, RenderStats& stats);

  /// Copies all the drawing's quads to the GPU. Call it first in each frame.
  void load(RenderGraph& graph, Frame& frame, const Drawing& drawing, ImageId atlas,
            const InsetImages& insets);
  /// Clears `target` to the background, between black bars, and draws the world. If the frame has
  /// a 3D scene, it draws over that instead.
  void add_world(RenderGraph& graph, ImageId atlas, ImageId target);
  /// Draws the screen and the overlay on top of `target`.
  void add_screen(RenderGraph& graph, ImageId atlas, ImageId target);

private:
  /// Quads with one clip that sample one image, which is square.
  struct Call {
    QuadRun run;
    VkDescriptorSet set = VK_NULL_HANDLE;
    std::uint32_t side = 0;
  };
  struct QuadBatch {
    Placement placement;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::vector<Call> calls;
  };

  [[nodiscard]] Call sampling(const Image& image) const;
  /// Writes a list's quads to `out`. Each that shows an inset needs a call of its own.
  [[nodiscard]] std::vector<Call> write(const DrawList& list, const Call& from_atlas,
                                        const InsetImages& insets, Quad* out);
  [[nodiscard]] std::vector<Pass::Need> needs(ImageId atlas, ImageId target, Use use) const;
  void draw(VkCommandBuffer commands, const QuadBatch& batch, const ImageShape& target);

  SetLayout layout_;
  Program program_;
  Samplers& samplers_;
  RenderStats& stats_;
  Frame* frame_ = nullptr;
  std::vector<ImageId> insets_;
  std::vector<Quad> scanned_;
  Color background_;
  bool over_scene_ = false;
  QuadBatch world_;
  QuadBatch screen_;
  QuadBatch overlay_;
};

/// The part of `target` that a rectangle of pixels covers.
[[nodiscard]] VkRect2D clipped(IVec2 origin, IVec2 size, const ImageShape& target);

}  // namespace tw::gpu
