#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <tickwork/math/color.hpp>
#include <tickwork/math/quat.hpp>
#include <tickwork/math/rect.hpp>
#include <tickwork/math/vec.hpp>
#include <tickwork/state/describe_scalars.hpp>

namespace tw {
namespace detail {

void write_numbers(ValueWriter& writer, std::span<const float> numbers);
void write_numbers(ValueWriter& writer, std::span<const std::int32_t> numbers);
void read_numbers(ValueReader& reader, const Json& json, std::span<float> numbers);
void read_numbers(ValueReader& reader, const Json& json, std::span<std::int32_t> numbers);
void read_color(ValueReader& reader, const Json& json, void* color);

/// A struct of like numbers, written as a list: `[x, y]`.
template <class T, class Number>
struct NumberTuple {
  using Numbers = std::array<Number, sizeof(T) / sizeof(Number)>;

  static constexpr std::size_t packed_bytes = sizeof(T);
  static void pack(std::byte* out, const T& value) {
    for (const Number number : std::bit_cast<Numbers>(value)) {
      Describe<Number>::pack(out, number);
      out += sizeof(Number);
    }
  }
  static constexpr void fill(Type& type) {
    type.kind = TypeKind::custom;
    type.write = [](ValueWriter& writer, const void* value) {
      write_numbers(writer, std::bit_cast<Numbers>(*static_cast<const T*>(value)));
    };
    type.read = [](ValueReader& reader, const Json& json, void* value) {
      auto numbers = std::bit_cast<Numbers>(*static_cast<T*>(value));
      read_numbers(reader, json, numbers);
      *static_cast<T*>(value) = std::bit_cast<T>(numbers);
    };
  }
};

}  // namespace detail

template <>
struct Describe<Vec2> : detail::NumberTuple<Vec2, float> {};
template <>
struct Describe<Vec3> : detail::NumberTuple<Vec3, float> {};
template <>
struct Describe<Quat> : detail::NumberTuple<Quat, float> {};
template <>
struct Describe<IVec2> : detail::NumberTuple<IVec2, std::int32_t> {};
template <>
struct Describe<Rect> : detail::NumberTuple<Rect, float> {};

/// Written as `[r, g, b, a]`, and also read from `[r, g, b]` or "#rrggbb".
template <>
struct Describe<Color> : detail::NumberTuple<Color, float> {
  static constexpr void fill(Type& type) {
    NumberTuple::fill(type);
    type.read = &detail::read_color;
  }
};

}  // namespace tw
