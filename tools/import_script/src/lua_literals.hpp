#pragma once

#include <string_view>
#include <vector>

#include <tickwork/importer/importer.hpp>

namespace tw {

/// The string literals of a script, outside comments, each once. Any of them may be an asset's
/// name.
[[nodiscard]] std::vector<AssetReference> lua_literals(std::string_view code,
                                                       std::string_view path);

}  // namespace tw
