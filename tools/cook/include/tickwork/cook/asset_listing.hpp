#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/files/file_system.hpp>

namespace tw {

struct ListedAsset {
  std::string name;
  std::string path;
  std::string id;
  std::string importer;
  std::vector<std::string> former_names;  ///< From before it was moved. It still answers to them.
};

/// The assets that a cook would find, shipped or not. It imports nothing, and writes nothing.
/// What a cook has left in `work_folder` saves it reading every file.
[[nodiscard]] std::vector<ListedAsset> list_assets(FileSystem& files, std::string_view project,
                                                   std::string_view work_folder);

/// Whether assets are looked for at this path in a project, whatever its extension.
[[nodiscard]] bool may_hold_asset(std::string_view path);

}  // namespace tw
