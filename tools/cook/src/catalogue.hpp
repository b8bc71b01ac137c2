#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include <tickwork/project/project.hpp>

#include "source.hpp"

namespace tw::cook {

inline constexpr std::string_view id_prefix = "id:";

struct NamedSource {
  std::string_view name;
  Source* source = nullptr;
};

/// The project's assets, by each name, path and ID that they answer to. It also answers all that an
/// importer may ask about the project.
class Catalogue {
public:
  Catalogue(Snapshot& snapshot, Importers importers, Diagnostics& problems)
      : snapshot_(snapshot), importers_(importers), problems_(problems) {}

  void build();
  /// The new text of assets.lock, if it needs one. Deleted files are forgotten only if `is_whole`,
  /// which says that nothing refers to them.
  [[nodiscard]] std::optional<std::string> id_file_update(bool is_whole) const;

  [[nodiscard]] std::deque<Source>& sources() { return sources_; }
  /// Every present and former name, in byte order.
  [[nodiscard]] std::span<const NamedSource> names() const { return names_; }
  /// What has this name, or "id:...". Failing that, what has a part of this name.
  [[nodiscard]] std::vector<NamedSource> find(std::string_view name) const;
  [[nodiscard]] Source* at_path(std::string_view path);
  [[nodiscard]] Source* with_id(std::string_view reference) const;
  /// For a reference that found nothing. No problem, if it may be just text.
  [[nodiscard]] std::optional<Diagnostic> explain_missing(const AssetReference& reference,
                                                          std::string_view needed_by);
  [[nodiscard]] std::string remedy_for(const AssetReference& reference) const;
  /// A problem if an asset's name or a file's path differs from `typed` only by case.
  [[nodiscard]] std::optional<Diagnostic> wrong_case(std::string_view typed, const Place& place);

  /// The file that is at `path`, or was moved from it.
  [[nodiscard]] SnapshotFile& locate(std::string_view path);
  [[nodiscard]] std::vector<std::string> other_paths(std::string_view path);
  [[nodiscard]] std::uint64_t moves_hash() const { return moves_hash_; }
  [[nodiscard]] std::string name_of_id(std::string_view reference) const;
  [[nodiscard]] std::uint64_t answer(const ImportInput& input);

private:
  void add_source(SnapshotFile& file);
  void read_own_settings(Source& source, std::string_view path);
  void index_names();
  void warn_of_unused_settings();
  [[nodiscard]] std::string_view name_at(const Source& source, std::string_view path) const;
  [[nodiscard]] std::span<const NamedSource> named(std::string_view name) const;
  [[nodiscard]] const IdLine* deleted(const AssetReference& reference);

  Snapshot& snapshot_;
  Importers importers_;
  Diagnostics& problems_;
  std::deque<Source> sources_;
  IdOutcome ids_;
  bool ids_are_sound_ = true;
  bool has_settings_files_ = false;
  std::vector<NamedSource> names_;
  std::map<std::string_view, Source*> moved_from_;
  std::uint64_t moves_hash_ = 0;
  // These are filled on first use, since most cooks need none of them.
  mutable std::unordered_map<std::uint64_t, Source*> by_id_;
  std::unordered_map<const SnapshotFile*, Source*> by_file_;
  std::unordered_map<std::string, std::string_view> by_folded_text_;
  std::unordered_map<std::string, const IdLine*> deleted_;
};

}  // namespace tw::cook
