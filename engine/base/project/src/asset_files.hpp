#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/files/file_system.hpp>

namespace tw {

struct AssetFile {
  AssetKind kind = AssetKind::data;
  Name name;
  std::string path;  ///< From the project's folder.
};

/// What the file at `path` would be, going by its extension.
[[nodiscard]] std::optional<AssetFile> classify_file(std::string_view path);

/// Every asset in the project, in the same order on every machine.
[[nodiscard]] std::vector<AssetFile> find_asset_files(FileSystem& files, std::string_view folder,
                                                      std::span<const std::string> ignored,
                                                      Diagnostics& problems);

}  // namespace tw
