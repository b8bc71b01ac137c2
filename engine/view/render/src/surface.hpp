#pragma once

#include <bit>

#include <tickwork/render/renderer.hpp>

#include "instance.hpp"

namespace tw::gpu {

/// Null when there is no window.
class Surface {
public:
  Surface(const Instance& instance, const RendererOptions& options) : instance_(instance.get()) {
    if (!options.make_surface) return;
    const Result<std::uint64_t> made = options.make_surface(instance_);
    if (!made) throw Error{made.error()};
    surface_ = std::bit_cast<VkSurfaceKHR>(*made);
  }
  ~Surface() {
    if (surface_ != VK_NULL_HANDLE) vkDestroySurfaceKHR(instance_, surface_, nullptr);
  }
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;

  [[nodiscard]] VkSurfaceKHR get() const { return surface_; }

private:
  VkInstance instance_;
  VkSurfaceKHR surface_ = VK_NULL_HANDLE;
};

}  // namespace tw::gpu
