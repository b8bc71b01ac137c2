#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <tickwork/core/fault.hpp>
#include <tickwork/state/describe.hpp>

namespace tw {

/// A list of at most `Capacity` items that allocates nothing: a local, or a field.
template <class T, std::size_t Capacity>
class FixedBuffer {
public:
  /// False, changing nothing, if it is full.
  bool push_back(const T& item) {
    if (full()) return false;
    items_[size_++] = item;
    return true;
  }
  void clear() { size_ = 0; }
  /// Items that it gains keep what their places last held.
  void resize(std::size_t size) {
    TW_ASSERT(size <= Capacity, "the buffer holds at most ", Capacity);
    size_ = size;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == Capacity; }
  [[nodiscard]] bool contains(const T& wanted) const {
    for (const T& item : *this) {
      if (item == wanted) return true;
    }
    return false;
  }

  [[nodiscard]] T& operator[](std::size_t index) {
    TW_ASSERT(index < size_, "index ", index, " of ", size_);
    return items_[index];
  }
  [[nodiscard]] const T& operator[](std::size_t index) const {
    TW_ASSERT(index < size_, "index ", index, " of ", size_);
    return items_[index];
  }
  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return items_.data() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return items_.data() + size_; }

private:
  std::array<T, Capacity> items_{};
  std::size_t size_ = 0;
};

template <class T, std::size_t Capacity>
struct Describe<FixedBuffer<T, Capacity>> {
  using Buffer = FixedBuffer<T, Capacity>;

  static constexpr std::size_t packed_bytes = unpacked;
  static void hash(StateHasher& hasher, const Buffer& items) {
    hasher.add(static_cast<std::uint32_t>(items.size()));
    for (const T& item : items) hasher.add(item);
  }

  static constexpr ListAccess access{
      .size = [](const void* list) { return static_cast<const Buffer*>(list)->size(); },
      .at = [](void* list, std::size_t index) -> void* {
        return &(*static_cast<Buffer*>(list))[index];
      },
      .reset =
          [](void* list, std::size_t size) {
            if (size > Capacity) return false;
            *static_cast<Buffer*>(list) = {};
            static_cast<Buffer*>(list)->resize(size);
            return true;
          }};
  static constexpr void fill(Type& type) {
    type.name = "list";
    type.kind = TypeKind::list;
    type.element = &type_of<T>;
    type.list = &access;
  }
};

}  // namespace tw
