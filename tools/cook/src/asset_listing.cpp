#include <tickwork/cook/asset_listing.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/importers/importers.hpp>

#include "catalogue.hpp"

namespace tw {

std::vector<ListedAsset> list_assets(FileSystem& files, std::string_view project,
                                     std::string_view work_folder) {
  load_importer_plugins(project);
  const CookRequest request{.project = std::string(project)};
  Diagnostics ignored_problems;
  cook::Snapshot snapshot(files, request, all_importers(), ignored_problems);
  if (!snapshot.take(load_project_settings(files, project).rules.ignored)) return {};
  const std::string memory = join_path(work_folder, "memory");
  snapshot.recall(cook::read_memory(files.read(memory, max_source_bytes).value_or("")).files);
  cook::Catalogue catalogue(snapshot, all_importers(), ignored_problems);
  catalogue.build();
  std::vector<ListedAsset> assets;
  for (const cook::Source& source : catalogue.sources()) {
    if (source.importer == nullptr || source.is_stray) continue;
    ListedAsset& asset = assets.emplace_back();
    asset = {std::string(source.name), source.path(), to_hex(source.line.id),
             std::string(source.importer->name)};
    for (const std::string& former : source.line.former_paths) {
      asset.former_names.emplace_back(find_importer(all_importers(), former).name);
    }
  }
  return assets;
}

}  // namespace tw
