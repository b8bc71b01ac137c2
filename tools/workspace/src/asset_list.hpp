#pragma once

#include <string>
#include <vector>

#include <tickwork/cook/asset_listing.hpp>
#include <tickwork/core/result.hpp>

namespace tw::editing {

class Library;

/// The project's assets as they are now, with the documents that have never been saved.
class AssetList {
public:
  explicit AssetList(Library& library);

  [[nodiscard]] const std::vector<ListedAsset>& all() const { return assets_; }
  /// `kind` is "prefab", "image", "model", "map", "sound" or "shader".
  [[nodiscard]] Result<> require(std::string_view kind, const std::string& name) const;
  /// By a name that it has or had, or by "id:...". Empty if there is none.
  [[nodiscard]] std::string path_after_moves(std::string_view kind, std::string_view name) const;

private:
  std::vector<ListedAsset> assets_;
};

/// Whether a file there would be an asset, or a part of one.
[[nodiscard]] bool is_asset_path(std::string_view path);
/// The JSON among those, and project.json. Never build.json, which can run programs.
[[nodiscard]] bool is_document_path(std::string_view path);

}  // namespace tw::editing
