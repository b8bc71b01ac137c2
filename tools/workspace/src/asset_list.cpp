#include "asset_list.hpp"

#include <algorithm>

#include <tickwork/importers/importers.hpp>
#include <tickwork/workspace/descriptions.hpp>

#include "library.hpp"
#include "mistake.hpp"

namespace tw::editing {
namespace {

bool answers_to(const ListedAsset& asset, std::string_view name) {
  const auto matches = [&](const std::string& own) {
    return name == own || (name.starts_with(own) && name[own.size()] == '/');
  };
  return matches(asset.name) || matches("id:" + asset.id) ||
         std::ranges::any_of(asset.former_names, matches);
}

}  // namespace

bool is_asset_path(std::string_view path) {
  if (!may_hold_asset(path)) return false;
  return find_importer(all_importers(), path).importer != nullptr ||
         std::ranges::any_of(all_importers(), [&](const Importer* importer) {
           return std::ranges::any_of(importer->part_extensions, [&](std::string_view ending) {
             return path.ends_with(ending);
           });
         });
}

bool is_document_path(std::string_view path) {
  return path == "project.json" || (path.ends_with(".json") && may_hold_asset(path));
}

AssetList::AssetList(Library& library)
    : assets_(list_assets(library.files, library.project, library.own_path("cook"))) {
  for (const auto& [path, file] : library.open_files) {
    const auto listed = std::ranges::find(assets_, path, &ListedAsset::path);
    const ImporterMatch match = find_importer(all_importers(), path);
    if (listed != assets_.end() && !file->document.exists()) {
      assets_.erase(listed);
    } else if (listed == assets_.end() && file->document.exists() && may_hold_asset(path) &&
               !path.ends_with(".import.json")) {
      assets_.push_back({.name = std::string(match.name),
                         .path = path,
                         .importer = std::string(match.importer->name)});
    }
  }
  std::ranges::sort(assets_, {}, &ListedAsset::path);
}

std::string AssetList::path_after_moves(std::string_view kind, std::string_view name) const {
  const auto found = std::ranges::find_if(assets_, [&](const ListedAsset& asset) {
    return gives_asset_kind(asset.importer, kind) && answers_to(asset, name);
  });
  return found != assets_.end() ? found->path : "";
}

Result<> AssetList::require(std::string_view kind, const std::string& name) const {
  if (!path_after_moves(kind, name).empty()) return {};
  std::vector<std::string_view> names;
  for (const ListedAsset& asset : assets_) {
    if (gives_asset_kind(asset.importer, kind) && std::ranges::count(names, asset.name) == 0)
      names.emplace_back(asset.name);
  }
  return failure(
      {.code = "authoring.unknown_asset",
       .message = concat({"the project has no ", kind, " '", name, "'"}),
       .remedy = "An asset's name is its path without the extension. " + choose_from(name, names)});
}

}  // namespace tw::editing
