#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "image.hpp"

namespace tw::gpu {

/// An image of one graph.
enum class ImageId : std::uint32_t {};

class RenderGraph;

struct Pass {
  struct Need {
    ImageId image;
    Use use;
  };

  std::string_view name;
  std::vector<Need> needs;
  /// Called with the barriers placed, and inside a rendering scope if the pass draws.
  std::function<void(VkCommandBuffer, const RenderGraph&)> record;
  /// Its result leaves the graph by some other way than an image, so it is never culled.
  bool has_side_effect = false;
};

/// Which passes run, in what order, and in which real images.
struct GraphPlan {
  static constexpr std::size_t no_slot = SIZE_MAX;

  std::vector<std::size_t> order;  ///< Indices of passes.
  std::vector<std::size_t> slots;  ///< For each image. Imported and unused ones have `no_slot`.
  std::vector<ImageShape> slot_shapes;
};

/// Keeps transient images from one frame to the next.
class TransientImages {
public:
  explicit TransientImages(const Device& device) : device_(device) {}

  /// Makes sure that each slot has an image of its shape.
  void provide(const std::vector<ImageShape>& shapes);
  [[nodiscard]] Image& at(std::size_t slot) { return images_.at(slot); }

private:
  const Device& device_;
  std::vector<Image> images_;
};

/// One frame's passes. Those that write an image run in the order in which they were added, and
/// those that only read it run after them all. A pass whose result reaches neither an imported
/// image nor a side effect is culled. Transient images whose lives do not overlap share memory.
class RenderGraph {
public:
  /// An image that outlives the frame. It is left ready for `final_use`, if there is one.
  ImageId import(Image* image, const ImageShape& shape, Use final_use = Use::none);
  ImageId import(Image& image, Use final_use = Use::none) {
    return import(&image, image.shape(), final_use);
  }
  ImageId transient(const ImageShape& shape);
  void add(Pass pass) { passes_.push_back(std::move(pass)); }

  /// Needs no GPU. Faults on a cycle, or on reading a transient image that nothing wrote.
  [[nodiscard]] GraphPlan plan() const;
  void record(VkCommandBuffer commands, TransientImages& transients);

  [[nodiscard]] const ImageShape& shape(ImageId id) const { return entry(id).shape; }
  /// Only while the graph is being recorded.
  [[nodiscard]] const Image& image(ImageId id) const { return *entry(id).image; }
  [[nodiscard]] std::string_view pass_name(std::size_t index) const { return passes_[index].name; }

private:
  friend class GraphPlanner;

  struct Entry {
    ImageShape shape;
    Image* image = nullptr;
    bool imported = false;
    Use final_use = Use::none;
  };

  [[nodiscard]] const Entry& entry(ImageId id) const {
    return images_[static_cast<std::size_t>(id)];
  }
  void record_pass(VkCommandBuffer commands, const Pass& pass) const;

  std::vector<Entry> images_;
  std::vector<Pass> passes_;
};

}  // namespace tw::gpu
