#pragma once

#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/state/allocator.hpp>
#include <tickwork/state/type.hpp>

namespace tw::lua {

/// Owns one value of a described type, or none. It is in the world that this thread is changing, if
/// there is one, and otherwise on the heap.
class Value {
public:
  Value() = default;
  explicit Value(const Type& type) : type_(&type) {
    if (type.construct == nullptr) {
      fail("lua.no_default", {"a script cannot make a ", type.name, ", which has no default"});
    }
    address_ = detail::allocate_near(this, type.size_bytes);
    type.construct(address_);
  }
  Value(Value&& other) noexcept : type_(other.type_), address_(other.release()) {}
  Value& operator=(Value&& other) noexcept {
    std::swap(type_, other.type_);
    std::swap(address_, other.address_);
    return *this;
  }
  ~Value() {
    if (address_ == nullptr) return;
    type_->destroy(address_);
    detail::free_anywhere(address_, type_->size_bytes);
  }

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] void* get() const { return address_; }
  [[nodiscard]] void* release() { return std::exchange(address_, nullptr); }

private:
  const Type* type_ = nullptr;
  void* address_ = nullptr;
};

}  // namespace tw::lua
