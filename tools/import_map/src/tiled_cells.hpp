#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "node.hpp"

namespace tw::maps {

[[nodiscard]] std::string decode_base64(Node text);

/// The `count` global IDs in the "data" of a layer or one of its chunks.
[[nodiscard]] std::vector<std::uint32_t> read_cells(Node layer, Node data, std::size_t count);

}  // namespace tw::maps
