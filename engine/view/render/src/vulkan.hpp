#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <volk.h>

#include <tickwork/core/diagnostic.hpp>

namespace tw::gpu {

/// Thrown inside this module, and turned into a `Result` at its edge.
struct Error {
  Diagnostic diagnostic;
};

/// Throws unless `result` is a success. `doing` completes "Vulkan failed to ...".
void check(VkResult result, std::string_view doing);

/// Runs Vulkan's two-call protocol for reading a list.
template <class Item, class Call, class... Arguments>
std::vector<Item> enumerate(Call call, Arguments... arguments) {
  std::uint32_t count = 0;
  call(arguments..., &count, static_cast<Item*>(nullptr));
  std::vector<Item> items(count);
  call(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

/// Owns an object of a device, which must outlive it.
template <class Handle>
class Owned {
public:
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  template <class Create, class Info>
  Owned(VkDevice device, Create create, Destroy destroy, const Info& info, std::string_view doing)
      : device_(device), destroy_(destroy) {
    check(create(device, &info, nullptr, &handle_), doing);
  }
  Owned(Owned&& other) noexcept { swap(other); }
  Owned& operator=(Owned&& other) noexcept {
    Owned(std::move(other)).swap(*this);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
  }

  [[nodiscard]] Handle get() const { return handle_; }
  /// For the calls that take a list of one.
  [[nodiscard]] const Handle* address() const { return &handle_; }

private:
  void swap(Owned& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(destroy_, other.destroy_);
    std::swap(handle_, other.handle_);
  }

  VkDevice device_ = VK_NULL_HANDLE;
  Destroy destroy_ = nullptr;
  Handle handle_ = VK_NULL_HANDLE;
};

}  // namespace tw::gpu
