#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tickwork/cook/cook.hpp>
#include <tickwork/importer/importer.hpp>

#include "records.hpp"

namespace tw::cook {

inline constexpr std::string_view settings_suffix = ".import.json";

struct SnapshotFile : FileRecord {
  bool exists = true;
  bool is_listed = false;   ///< In a folder where assets may be.
  bool was_tried = false;   ///< Reading it, whether or not that worked.
  bool is_settled = false;  ///< So old that any later edit will give it another time.
  const std::string* unsaved = nullptr;
  std::string frozen_copy;
};

/// The project's files as they were at one moment. A file is read only when its content matters,
/// and one that has changed since that moment is an error.
class Snapshot {
public:
  Snapshot(FileSystem& files, const CookRequest& request, Importers importers,
           Diagnostics& problems);

  /// False if the project cannot be listed whole.
  [[nodiscard]] bool take(const std::vector<std::string>& ignored);
  /// Trusts what an earlier cook learnt of the files that still have the same size and time.
  void recall(std::vector<FileRecord> earlier);

  /// In a fixed order.
  [[nodiscard]] std::deque<SnapshotFile>& files() { return entries_; }
  [[nodiscard]] const std::vector<std::string>& folders() const { return folders_; }
  /// Null unless it was found by `take`, or asked for since.
  [[nodiscard]] SnapshotFile* find(std::string_view path) const;
  /// Any path, looked for on the disk the first time.
  [[nodiscard]] SnapshotFile& file(std::string_view path);
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const;

  const FileDigest& digest(SnapshotFile& file);
  [[nodiscard]] Result<std::string> read(SnapshotFile& file);
  /// Copies the file into `folder`, where no edit reaches it.
  [[nodiscard]] Result<> freeze(SnapshotFile& file, const std::string& folder);
  /// Its size and time misled, and must not do so again.
  void distrust(SnapshotFile& file);
  /// Where a child process reads it.
  [[nodiscard]] std::string location(const SnapshotFile& file) const;

  [[nodiscard]] bool has_learnt() const { return has_learnt_; }
  [[nodiscard]] std::vector<const FileRecord*> worth_remembering() const;

private:
  bool visit(const std::string& folder, int depth, bool holds_assets);
  SnapshotFile& add(std::string path, const FileInfo& info);
  void learn(SnapshotFile& file, std::string_view bytes);

  FileSystem& files_;
  const CookRequest& request_;
  Importers importers_;
  Diagnostics& problems_;
  std::vector<std::string> ignored_;
  std::int64_t taken_ns_ = 0;
  std::deque<SnapshotFile> entries_;
  std::unordered_map<std::string_view, SnapshotFile*> by_path_;
  std::vector<std::string> folders_;
  std::size_t frozen_count_ = 0;
  bool has_learnt_ = false;
};

[[nodiscard]] Diagnostic input_changed(std::string_view path);

}  // namespace tw::cook
