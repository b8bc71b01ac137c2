#pragma once

#include <string>
#include <string_view>

#include "value.hpp"

namespace tw::gltf {

[[nodiscard]] bool is_data_uri(std::string_view uri);
[[nodiscard]] std::string decode_data_uri(const Value& uri);
/// With its escapes decoded. Refuses an address or an absolute path.
[[nodiscard]] std::string relative_path_of(const Value& uri);

}  // namespace tw::gltf
