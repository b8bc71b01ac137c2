#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "document.hpp"

namespace tw::gltf {

/// An accessor's elements, one after another, with any sparse ones in place.
template <class T>
struct Elements {
  std::size_t count = 0;
  std::size_t width = 0;
  std::vector<T> numbers;

  [[nodiscard]] const T* at(std::size_t index) const { return numbers.data() + (index * width); }
};

/// `index` names the accessor. Its elements must hold `width` numbers, or up to `max_width`. Every
/// number is finite.
[[nodiscard]] Elements<float> read_floats(Document& document, const Value& index, std::size_t width,
                                          std::size_t max_width = 0);
/// The accessor must be of an unsigned type.
[[nodiscard]] Elements<std::uint32_t> read_wholes(Document& document, const Value& index,
                                                  std::size_t width);

[[nodiscard]] inline Vec3 vector_at(const float* numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

}  // namespace tw::gltf
