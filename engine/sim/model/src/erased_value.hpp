#pragma once

#include <utility>

#include <tickwork/state/allocator.hpp>
#include <tickwork/state/type.hpp>

namespace tw::modelling {

/// Owns one value of a described type, or none.
class ErasedValue {
public:
  ErasedValue() = default;
  explicit ErasedValue(const Type& type)
      : type_(&type), value_(detail::allocate_near(this, type.size_bytes)) {
    type.construct(value_);
  }
  ErasedValue(ErasedValue&& other) noexcept
      : type_(other.type_), value_(std::exchange(other.value_, nullptr)) {}
  ErasedValue& operator=(ErasedValue&& other) noexcept {
    std::swap(type_, other.type_);
    std::swap(value_, other.value_);
    return *this;
  }
  ~ErasedValue() {
    if (value_ == nullptr) return;
    type_->destroy(value_);
    detail::free_anywhere(value_, type_->size_bytes);
  }

  [[nodiscard]] const Type* type() const { return type_; }
  [[nodiscard]] void* get() const { return value_; }

private:
  const Type* type_ = nullptr;
  void* value_ = nullptr;
};

}  // namespace tw::modelling
