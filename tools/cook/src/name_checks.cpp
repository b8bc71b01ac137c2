#include <algorithm>
#include <unordered_map>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

#include "source.hpp"
#include "text_rules.hpp"

namespace tw::cook {
namespace {

using Spellings = std::unordered_map<std::uint64_t, std::string_view>;

void check_folders(const Source& source, Spellings& folders, Diagnostics& problems) {
  for (std::string_view folder = parent_path(source.path()); folder != "." && folder != "/";
       folder = parent_path(folder)) {
    const auto [first, is_new] = folders.emplace(hash_text(fold_case(folder)), folder);
    if (is_new) continue;
    if (first->second != folder && folders.emplace(hash_text(folder, 1), folder).second) {
      problems.push_back(
          {.code = "project.duplicate_folder",
           .message = concat({"this folder differs only by case from '", first->second, "'"}),
           .remedy = "Merge them, or rename one: on Windows they would be one folder.",
           .place = {.file = std::string(folder)}});
    }
    return;
  }
}

}  // namespace

void check_names(const std::deque<Source>& sources, Diagnostics& problems) {
  Spellings assets(sources.size());
  Spellings folders;
  std::string_view last_folder;
  for (const Source& source : sources) {
    if (source.is_stray) continue;
    if (const std::string objection = windows_objection(source.path()); !objection.empty()) {
      problems.push_back({.code = "asset.bad_name",
                          .message = concat({"Windows cannot store this path: ", objection}),
                          .remedy = "Rename it.",
                          .place = {.file = source.path()},
                          .asset = std::string(source.name)});
    }
    const std::string_view folder = parent_path(source.path());
    if (std::exchange(last_folder, folder) != folder) check_folders(source, folders, problems);

    const std::uint64_t kind = source.importer != nullptr ? hash_text(source.importer->name) : 0;
    const auto [first, is_new] =
        assets.emplace(hash_text(fold_case(source.name), kind), source.path());
    if (is_new) continue;
    problems.push_back({.code = "project.duplicate_asset",
                        .message = concat({"this has the same name as '", first->second, "'"}),
                        .remedy = "Rename one, so that they differ by more than case or extension.",
                        .place = {.file = source.path()},
                        .asset = std::string(source.name)});
  }
}

}  // namespace tw::cook
