#include "accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace tw::gltf {
namespace {

template <class From, class To>
void convert_numbers(const char* bytes, std::size_t count, bool normalized, To* out) {
  for (std::size_t index = 0; index < count; ++index) {
    From number;
    std::memcpy(&number, bytes + (index * sizeof(From)), sizeof(From));
    out[index] = static_cast<To>(number);
    if constexpr (std::is_floating_point_v<To> && std::is_integral_v<From>) {
      constexpr auto largest = static_cast<To>(std::numeric_limits<From>::max());
      if (normalized) out[index] = tw::max(out[index] / largest, -1.0F);
    }
  }
}

template <class To>
struct Component {
  std::size_t size_bytes;
  void (*convert)(const char* bytes, std::size_t count, bool normalized, To* out);
};

template <class To>
Component<To> component_of(const Value& type) {
  const std::size_t code = type.whole();
  if (code == 5121) return {1, &convert_numbers<std::uint8_t, To>};
  if (code == 5123) return {2, &convert_numbers<std::uint16_t, To>};
  if (code == 5125) return {4, &convert_numbers<std::uint32_t, To>};
  if constexpr (std::is_floating_point_v<To>) {
    if (code == 5120) return {1, &convert_numbers<std::int8_t, To>};
    if (code == 5122) return {2, &convert_numbers<std::int16_t, To>};
    if (code == 5126) return {4, &convert_numbers<float, To>};
  }
  type.refuse("gltf.bad_value", {"cannot be ", code, " for what it holds"});
}

/// `holder` has the view and offset: an accessor, or a half of its sparse part.
template <class T>
Elements<T> read_dense(Document& document, const Value& holder, const Value& component_type,
                       Elements<T> elements, bool normalized) {
  const Component<T> component = component_of<T>(component_type);
  const auto allocate = [&] {
    document.spend(holder, elements.count * elements.width * sizeof(T));
    elements.numbers.resize(elements.count * elements.width);
  };
  const Value view = holder["bufferView"];
  if (!view && holder["type"]) {
    allocate();
    return elements;
  }
  const std::string_view bytes = document.view_bytes(view);
  const std::size_t element_bytes = component.size_bytes * elements.width;
  const Value named_stride = view.item_of(document["bufferViews"])["byteStride"];
  const std::size_t stride = named_stride.whole(element_bytes);
  if (stride < element_bytes) {
    named_stride.refuse("gltf.bad_range", {"is ", stride, ", but an element of '", holder.path(),
                                           "' takes ", element_bytes, " bytes"});
  }
  const std::size_t offset = holder["byteOffset"].whole(0);
  const std::size_t end = offset + (stride * (elements.count - 1)) + element_bytes;
  if (end > bytes.size()) {
    holder.refuse("gltf.bad_range", {"ends at byte ", end, " of a view of ", bytes.size()});
  }
  allocate();
  for (std::size_t index = 0; index < elements.count; ++index) {
    component.convert(bytes.data() + offset + (index * stride), elements.width, normalized,
                      elements.numbers.data() + (index * elements.width));
  }
  return elements;
}

std::size_t count_of(const Value& holder) {
  const Value count = holder["count"];
  if (count.whole() == 0) count.refuse("gltf.bad_value", {"must be at least 1"});
  return count.whole();
}

template <class T>
Elements<T> read_accessor(Document& document, const Value& index, std::size_t min_width,
                          std::size_t max_width) {
  const Value accessor = index.item_of(document["accessors"]);
  const Value type = accessor["type"];
  // Nothing that is read may be of the two smaller matrices.
  constexpr std::array<std::size_t, 7> widths{1, 2, 3, 4, 0, 0, 16};
  const std::size_t width =
      widths[type.choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"})];
  if (width < min_width || width > max_width) {
    type.refuse("gltf.bad_value", {"is ", type.text(), ", but '", index.path(), "' needs ",
                                   min_width, " numbers in each element"});
  }
  const bool normalized = accessor["normalized"].flag();
  const Value component = accessor["componentType"];
  Elements<T> elements =
      read_dense<T>(document, accessor, component, {count_of(accessor), width, {}}, normalized);
  const Value sparse = accessor["sparse"];
  if (!sparse) return elements;

  const std::size_t count = count_of(sparse);
  const auto places = read_dense<std::uint32_t>(
      document, sparse["indices"], sparse["indices"]["componentType"], {count, 1, {}}, false);
  const auto values =
      read_dense<T>(document, sparse["values"], component, {count, width, {}}, normalized);
  for (std::size_t at = 0; at < count; ++at) {
    const std::size_t place = places.numbers[at];
    if (place >= elements.count) {
      sparse.refuse("gltf.bad_index", {"replaces element ", place, " of ", elements.count});
    }
    std::copy_n(values.at(at), width, elements.numbers.data() + (place * width));
  }
  return elements;
}

}  // namespace

Elements<float> read_floats(Document& document, const Value& index, std::size_t width,
                            std::size_t max_width) {
  Elements<float> elements =
      read_accessor<float>(document, index, width, std::max(width, max_width));
  // The margin keeps the squares of lengths finite too.
  for (const float number : elements.numbers) {
    if (number >= -1e15F && number <= 1e15F) continue;
    index.refuse("gltf.bad_value", {"names an accessor that holds ", number});
  }
  return elements;
}

Elements<std::uint32_t> read_wholes(Document& document, const Value& index, std::size_t width) {
  return read_accessor<std::uint32_t>(document, index, width, width);
}

}  // namespace tw::gltf
