#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

#include "catalogue.hpp"
#include "text_rules.hpp"

namespace tw::cook {
namespace {

/// The file that a reference means, if it is there but no importer takes it.
const SnapshotFile* unsupported_file(Snapshot& snapshot, const AssetReference& reference) {
  for (const SnapshotFile& file : snapshot.files()) {
    const std::string_view stem =
        std::string_view(file.path).substr(0, file.path.size() - extension_of(file.path).size());
    const bool is_meant =
        reference.path.empty() ? stem == reference.name : file.path == reference.path;
    const bool is_stray = reference.path.empty() && parent_path(file.path) == ".";
    if (file.is_listed && is_meant && !is_stray) return &file;
  }
  return nullptr;
}

}  // namespace

const IdLine* Catalogue::deleted(const AssetReference& reference) {
  if (deleted_.empty()) {
    for (const IdLine& line : ids_.gone) {
      const auto add = [&](const std::string& path) {
        deleted_.emplace(find_importer(importers_, path).name, &line);
      };
      add(line.path);
      std::ranges::for_each(line.former_paths, add);
      deleted_.emplace(concat({id_prefix, to_hex(line.id)}), &line);
    }
  }
  const auto found = deleted_.find(reference.name);
  return found != deleted_.end() ? found->second : nullptr;
}

std::optional<Diagnostic> Catalogue::wrong_case(std::string_view typed, const Place& place) {
  if (by_folded_text_.empty()) {
    for (const NamedSource& each : names_) by_folded_text_.emplace(fold_case(each.name), each.name);
    for (const Source& source : sources_) {
      by_folded_text_.emplace(fold_case(source.path()), source.path());
    }
  }
  const auto found = by_folded_text_.find(fold_case(typed));
  if (found == by_folded_text_.end() || found->second == typed) return std::nullopt;
  return Diagnostic{.code = "asset.wrong_case",
                    .message = concat({"'", typed, "' is spelt '", found->second, "' on the disk"}),
                    .remedy = "Use the same case in both.",
                    .place = place,
                    .asset = std::string(typed)};
}

std::string Catalogue::remedy_for(const AssetReference& reference) const {
  if (!reference.path.empty()) {
    return "Put the file inside the project, in a folder that is not ignored, and correct the "
           "path.";
  }
  // The folder left off, or the extension left on, is too far for a spelling match.
  const std::string_view stem = find_importer(importers_, reference.name).name;
  const std::string ending = concat({"/", stem});
  std::vector<std::string_view> candidates;
  for (const NamedSource& each : names_) {
    if (each.name == stem || each.name.ends_with(ending)) {
      return concat({"Did you mean '", each.name, "'?"});
    }
    candidates.push_back(each.name);
  }
  const std::string_view nearest = nearest_name(reference.name, candidates);
  return nearest.empty() ? "Add its file, or correct the name: the path without the extension."
                         : concat({"Did you mean '", nearest, "'?"});
}

std::optional<Diagnostic> Catalogue::explain_missing(const AssetReference& reference,
                                                     std::string_view needed_by) {
  const std::string& typed = reference.path.empty() ? reference.name : reference.path;
  // A single word that once named an asset is more likely to be just a word.
  if (!reference.required && typed.find('/') == std::string::npos) return std::nullopt;
  if (std::optional<Diagnostic> misspelt = wrong_case(typed, reference.place)) return misspelt;
  Diagnostic problem{.code = "asset.missing", .place = reference.place, .asset = reference.name};
  if (const IdLine* line = deleted(reference)) {
    problem.message = concat({"'", line->path, "' is gone, and ", needed_by, " needs it"});
    problem.remedy =
        "Restore the file, or remove this reference. If the file was renamed and "
        "changed at once, correct its path in assets.lock.";
  } else if (!reference.required) {
    return std::nullopt;
  } else if (const SnapshotFile* file = unsupported_file(snapshot_, reference)) {
    problem.code = "asset.unsupported_format";
    problem.message = concat({"no importer reads '", file->path, "', which ", needed_by, " needs"});
    problem.remedy = "Export it in a format that docs/assets.md lists.";
  } else if (reference.path.empty()) {
    problem.message = concat({"there is no ", reference.kind.empty() ? "asset" : reference.kind,
                              " named '", typed, "', which ", needed_by, " needs"});
    problem.remedy = remedy_for(reference);
  } else {
    problem.message = concat({"'", typed, "' is not in the project, and ", needed_by, " needs it"});
    problem.remedy = remedy_for(reference);
  }
  return problem;
}

}  // namespace tw::cook
