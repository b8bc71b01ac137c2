#pragma once

#include <string_view>

#include <tickwork/json/json.hpp>

namespace tw::maps {

/// A Tiled map, tileset or template in either syntax, in the shape that Tiled gives its JSON. From
/// XML, every attribute is text, a layer's data may be CSV text, a class property's value is a list
/// of properties, and an embedded image is "imagedata".
[[nodiscard]] Json parse_tiled_file(std::string_view bytes, std::string_view path);

}  // namespace tw::maps
