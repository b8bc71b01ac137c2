#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "buffer.hpp"
#include "image.hpp"
#include "program.hpp"
#include "transient_images.hpp"

namespace tw::gpu {

/// An image or a buffer of one graph.
enum class ResourceId : std::uint32_t {};
using ImageId = ResourceId;
using BufferId = ResourceId;

class RenderGraph;

struct Pass {
  struct Need {
    ResourceId resource;
    Use use;
    /// Reads it as the passes added so far leave it. Writers that are added later wait for this.
    bool so_far = false;
  };

  std::string_view name;
  std::vector<Need> needs;
  /// Called with the barriers placed, and inside a rendering scope if the pass draws.
  std::function<void(VkCommandBuffer, const RenderGraph&)> record;
  /// Its result leaves the graph by some other way than a resource, so it is never culled.
  bool has_side_effect = false;
};

/// Which passes run, in what order, and in which real images.
struct GraphPlan {
  static constexpr std::size_t no_slot = SIZE_MAX;

  std::vector<std::size_t> order;  ///< Indices of passes.
  std::vector<std::size_t> slots;  ///< For each resource. Imported and unused ones have `no_slot`.
  std::vector<ImageShape> slot_shapes;
};

/// One frame's passes. Those that write a resource run in the order in which they were added, and
/// those that only read it run after them all. A pass whose result reaches neither an imported
/// resource nor a side effect is culled. Transient images whose lives do not overlap share memory.
class RenderGraph {
public:
  /// An image that outlives the frame. It is left ready for `final_use`, if there is one.
  ImageId import(Image* image, const ImageShape& shape, Use final_use = Use::none);
  ImageId import(Image& image, Use final_use = Use::none) {
    return import(&image, image.shape(), final_use);
  }
  BufferId import(Buffer& buffer);
  ImageId transient(const ImageShape& shape);
  void add(Pass pass) { passes_.push_back(std::move(pass)); }

  /// Needs no GPU. Faults on a cycle, or on reading a transient image that nothing wrote.
  [[nodiscard]] GraphPlan plan() const;
  void record(VkCommandBuffer commands, TransientImages& transients);

  [[nodiscard]] ImageShape shape(ImageId id) const { return entry(id).shape; }
  [[nodiscard]] const Buffer& buffer(BufferId id) const { return *entry(id).buffer; }
  /// These two hold only while the graph is being recorded.
  [[nodiscard]] const Image& image(ImageId id) const { return *entry(id).image; }
  [[nodiscard]] const Targets& targets() const { return targets_; }
  [[nodiscard]] std::string_view pass_name(std::size_t index) const { return passes_[index].name; }

private:
  friend class GraphPlanner;

  struct Entry {
    ImageShape shape;
    Image* image = nullptr;
    Buffer* buffer = nullptr;
    bool imported = false;
    Use final_use = Use::none;
  };

  [[nodiscard]] const Entry& entry(ResourceId id) const {
    return resources_[static_cast<std::size_t>(id)];
  }
  ResourceId add_entry(const Entry& added);
  /// False if the pass does not draw.
  bool begin_drawing(VkCommandBuffer commands, const Pass& pass);

  std::vector<Entry> resources_;
  std::vector<Pass> passes_;
  Targets targets_;
};

/// Sets the viewport and the scissor.
void draw_within(VkCommandBuffer commands, const VkRect2D& area);

}  // namespace tw::gpu
