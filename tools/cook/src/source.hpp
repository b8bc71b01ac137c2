#pragma once

#include <deque>
#include <memory>
#include <string_view>
#include <vector>

#include <tickwork/importer/importer.hpp>

#include "id_file.hpp"
#include "snapshot.hpp"

namespace tw::cook {

struct Unit;

/// A file that has an ID: an asset's source, or a part that an importer reads.
struct Source {
  SnapshotFile* file = nullptr;
  const Importer* importer = nullptr;  ///< Null for a part.
  std::string_view name;
  IdLine line;
  /// Beside project.json, where screenshots land: an asset only if something asks for the file.
  bool is_stray = false;
  std::uint64_t pinned_id = 0;
  std::unique_ptr<Json> own_settings;
  std::vector<Unit*> units;

  [[nodiscard]] const std::string& path() const { return file->path; }
};

struct IdOutcome {
  std::vector<IdLine> gone;  ///< Files that have been deleted.
  bool has_changed = false;
};

/// Gives each source its line from `lines`, or that of the file that it was before a move, or a new
/// one. The result depends on nothing but the project's files.
[[nodiscard]] IdOutcome assign_ids(std::deque<Source>& sources, std::vector<IdLine> lines,
                                   Diagnostics& problems);

/// Reports names that differ only by case, and those that Windows cannot store.
void check_names(const std::deque<Source>& sources, Diagnostics& problems);

}  // namespace tw::cook
