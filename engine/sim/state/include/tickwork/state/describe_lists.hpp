#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <tickwork/state/describe_scalars.hpp>

namespace tw {

template <class T>
struct Describe<Vector<T>> {
  static_assert(!std::is_same_v<T, bool>, "Use tw::Vector<std::uint8_t>: bits have no address");

  static constexpr std::size_t packed_bytes = unpacked;
  static constexpr bool assignable() { return std::is_copy_constructible_v<T>; }
  static void hash(StateHasher& hasher, const Vector<T>& items) {
    hasher.add(static_cast<std::uint32_t>(items.size()));
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      hasher.add_bytes(items.data(), items.size() * sizeof(T));
    } else {
      for (const T& item : items) hasher.add(item);
    }
  }

  static constexpr ListAccess access{
      .size = [](const void* list) { return static_cast<const Vector<T>*>(list)->size(); },
      .at = [](void* list, std::size_t index) -> void* {
        return &(*static_cast<Vector<T>*>(list))[index];
      },
      .reset =
          [](void* list, std::size_t size) {
            static_cast<Vector<T>*>(list)->clear();
            static_cast<Vector<T>*>(list)->resize(size);
            return true;
          }};
  static constexpr void fill(Type& type) {
    type.name = "list";
    type.kind = TypeKind::list;
    type.element = &type_of<T>;
    type.list = &access;
  }
};

template <class T, std::size_t Count>
struct Describe<std::array<T, Count>> {
  using Array = std::array<T, Count>;

  static constexpr std::size_t packed_bytes =
      Describe<T>::packed_bytes == unpacked ? unpacked : Count * Describe<T>::packed_bytes;
  static void pack(std::byte* out, const Array& items) {
    for (const T& item : items) {
      Describe<T>::pack(out, item);
      out += Describe<T>::packed_bytes;
    }
  }
  static void hash(StateHasher& hasher, const Array& items) {
    for (const T& item : items) hasher.add(item);
  }

  static constexpr ListAccess access{
      .size = [](const void* /*list*/) { return Count; },
      .at = [](void* list, std::size_t index) -> void* {
        return &(*static_cast<Array*>(list))[index];
      },
      .reset = [](void* /*list*/, std::size_t size) { return size == Count; }};
  static constexpr void fill(Type& type) {
    type.name = "array";
    type.kind = TypeKind::list;
    type.element = &type_of<T>;
    type.list = &access;
  }
};

template <class T>
struct Describe<std::optional<T>> {
  using Optional = std::optional<T>;

  static constexpr std::size_t packed_bytes = unpacked;
  static void hash(StateHasher& hasher, const Optional& value) {
    hasher.add(value.has_value());
    if (value) hasher.add(*value);
  }

  static constexpr ListAccess access{.size = [](const void* list) -> std::size_t {
                                       return static_cast<const Optional*>(list)->has_value() ? 1
                                                                                              : 0;
                                     },
                                     .at = [](void* list, std::size_t /*index*/) -> void* {
                                       return static_cast<Optional*>(list)->operator->();
                                     },
                                     .reset =
                                         [](void* list, std::size_t size) {
                                           static_cast<Optional*>(list)->reset();
                                           if (size == 1) static_cast<Optional*>(list)->emplace();
                                           return size <= 1;
                                         }};
  static constexpr void fill(Type& type) {
    type.name = "optional";
    type.kind = TypeKind::optional;
    type.element = &type_of<T>;
    type.list = &access;
  }
};

}  // namespace tw
