#pragma once

#include <string_view>
#include <vector>

#include <tickwork/importer/importer.hpp>

namespace tw::cook {

[[nodiscard]] bool is_code_file(std::string_view path);

/// The string literals of a C++ file, outside comments and #include lines, each once. Any of them
/// may be an asset's name.
[[nodiscard]] std::vector<AssetReference> literals_in(std::string_view code, std::string_view path);

}  // namespace tw::cook
