#include "snapshot.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <tickwork/cook/asset_listing.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/importers/importers.hpp>

#include "code_names.hpp"

namespace tw::cook {
namespace {

constexpr int max_folder_depth = 24;
constexpr std::size_t max_project_entries = 500'000;
constexpr std::int64_t second_ns = 1'000'000'000;

constexpr std::array<std::string_view, 8> reserved_folders = {"test",    "tests", "bench", "tools",
                                                              "plugins", "docs",  "saves", "build"};

bool holds_build_output(const std::vector<FileInfo>& entries) {
  return std::ranges::any_of(entries, [](const FileInfo& entry) {
    return entry.name == "tickwork-package.json" || entry.name == "content.index" ||
           entry.name == "CMakeCache.txt";
  });
}

std::uint64_t likeness_of(std::string_view bytes, std::uint64_t hash) {
  const bool is_text = bytes.substr(0, 8000).find('\0') == std::string_view::npos;
  if (!is_text || bytes.find('\r') == std::string_view::npos) return hash;
  std::string plain(bytes);
  std::erase(plain, '\r');
  return answer_for_bytes(plain);
}

}  // namespace

Diagnostic input_changed(std::string_view path) {
  return {.code = "cook.input_changed",
          .message = "this file changed while the build was reading the project",
          .remedy = "Build again.",
          .place = {.file = std::string(path)}};
}

Snapshot::Snapshot(FileSystem& files, const CookRequest& request, Importers importers,
                   Diagnostics& problems)
    : files_(files), request_(request), importers_(importers), problems_(problems) {}

bool Snapshot::take(const std::vector<std::string>& ignored) {
  ignored_ = ignored;
  taken_ns_ = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  if (!visit("", 0, true)) return false;
  for (const UnsavedFile& unsaved : request_.unsaved) {
    const std::string path = normal_path(unsaved.path);
    SnapshotFile* entry = find(path);
    if (entry == nullptr) {
      entry = &add(path, {.kind = FileKind::file});
      entry->is_listed = !is_code_file(path);
    }
    entry->unsaved = &unsaved.text;
  }
  return true;
}

bool Snapshot::visit(const std::string& folder, int depth, bool holds_assets) {
  auto entries = files_.list(depth == 0 ? request_.project : join_path(request_.project, folder));
  if (!entries) {
    problems_.push_back(std::move(entries.error()));
    problems_.back().place.file = depth == 0 ? "." : folder;
    return false;
  }
  if (depth != 0 && holds_build_output(*entries)) return true;
  if (depth > max_folder_depth || entries_.size() + folders_.size() > max_project_entries) {
    problems_.push_back(
        {.code = "project.too_large",
         .message = concat({"the project has more than ", max_project_entries,
                            " files, or folders more than ", max_folder_depth, " deep"}),
         .remedy = "Look for a link that leads in a circle, or add what is not an "
                   "asset to 'ignore' in project.json.",
         .place = {.file = folder}});
    return false;
  }
  folders_.push_back(folder);
  for (const FileInfo& entry : *entries) {
    if (entry.name.starts_with('.')) continue;
    std::string path = join_path(folder, entry.name);
    const bool is_code_folder = path == "src" || path == "view";
    if (holds_assets && !is_code_folder && std::ranges::count(ignored_, path) != 0) continue;
    if (entry.kind == FileKind::file) {
      const bool is_listed = holds_assets || path.ends_with(".lua");
      add(std::move(path), entry).is_listed = is_listed;
    } else if (entry.kind == FileKind::folder && std::ranges::count(reserved_folders, path) == 0 &&
               !visit(path, depth + 1, holds_assets && !is_code_folder)) {
      return false;
    }
  }
  return true;
}

SnapshotFile& Snapshot::add(std::string path, const FileInfo& info) {
  SnapshotFile& entry = entries_.emplace_back();
  entry.path = std::move(path);
  entry.exists = info.kind == FileKind::file;
  entry.size_bytes = info.size_bytes;
  entry.modified_ns = info.modified_ns;
  // Some disks count in whole seconds, or in two.
  const std::int64_t grain_ns = info.modified_ns % second_ns == 0 ? 2 * second_ns : second_ns / 50;
  entry.is_settled = std::abs(taken_ns_ - info.modified_ns) > grain_ns;
  by_path_.emplace(entry.path, &entry);
  return entry;
}

void Snapshot::recall(std::vector<FileRecord> earlier) {
  for (FileRecord& record : earlier) {
    SnapshotFile* entry = find(record.path);
    if (entry == nullptr || entry->unsaved != nullptr) continue;
    if (entry->size_bytes == record.size_bytes && entry->modified_ns == record.modified_ns) {
      entry->digest = std::move(record.digest);
    }
  }
}

SnapshotFile* Snapshot::find(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() ? found->second : nullptr;
}

SnapshotFile& Snapshot::file(std::string_view path) {
  if (SnapshotFile* known = find(path)) return *known;
  SnapshotFile& entry = add(std::string(path), files_.info(join_path(request_.project, path)));
  entry.is_settled = false;
  return entry;
}

std::vector<std::string> Snapshot::list(std::string_view folder) const {
  const std::string prefix = folder == "." ? std::string() : concat({folder, "/"});
  std::vector<std::string> paths;
  for (const SnapshotFile& entry : entries_) {
    if (entry.is_listed && entry.path.starts_with(prefix)) paths.push_back(entry.path);
  }
  std::ranges::sort(paths);
  return paths;
}

const FileDigest& Snapshot::digest(SnapshotFile& file) {
  if (file.digest.hash != 0 || file.was_tried || !file.exists) return file.digest;
  Result<std::string> bytes = read(file);
  // One that is too large is a problem only if it is shipped, and its importer then says so.
  if (!bytes && bytes.error().code != "file.too_large") {
    problems_.push_back(std::move(bytes.error()));
  }
  return file.digest;
}

Result<std::string> Snapshot::read(SnapshotFile& file) {
  file.was_tried = true;
  const std::string path = join_path(request_.project, file.path);
  Result<std::string> bytes =
      file.unsaved != nullptr ? *file.unsaved : files_.read(path, max_source_bytes);
  if (file.unsaved == nullptr && (!bytes || file.digest.hash == 0)) {
    const FileInfo now = files_.info(path);
    if (now.size_bytes != file.size_bytes || now.modified_ns != file.modified_ns) {
      return failure(input_changed(file.path));
    }
  }
  if (!bytes) {
    bytes.error().place.file = file.path;
  } else if (file.digest.hash == 0) {
    learn(file, *bytes);
  } else if (answer_for_bytes(*bytes) != file.digest.hash) {
    distrust(file);
    return failure(input_changed(file.path));
  }
  return bytes;
}

void Snapshot::learn(SnapshotFile& file, std::string_view bytes) {
  has_learnt_ = has_learnt_ || (file.is_settled && file.unsaved == nullptr);
  FileDigest& learnt = file.digest;
  learnt.hash = answer_for_bytes(bytes);
  learnt.likeness = likeness_of(bytes, learnt.hash);
  learnt.image_size = answer_for_size(image_size_in(bytes));
  if (is_code_file(file.path)) {
    put_references(learnt.note, literals_in(bytes, file.path));
  } else if (file.path.ends_with(settings_suffix)) {
    learnt.note = bytes;
  } else if (file.path.ends_with(".json")) {
    if (const Importer* claimant = find_claimant(importers_, bytes)) learnt.note = claimant->name;
  }
}

Result<> Snapshot::freeze(SnapshotFile& file, const std::string& folder) {
  if (!file.frozen_copy.empty() || digest(file).hash == 0) return {};
  const std::string copy = concat({folder, "/source-", frozen_count_++});
  Result<> written = read(file).and_then(
      [&](const std::string& bytes) { return write_plainly(files_, copy, bytes); });
  if (written) file.frozen_copy = copy;
  return written;
}

void Snapshot::distrust(SnapshotFile& file) {
  file.is_settled = false;
  has_learnt_ = true;
}

std::string Snapshot::location(const SnapshotFile& file) const {
  return file.frozen_copy.empty() ? join_path(request_.project, file.path) : file.frozen_copy;
}

std::vector<const FileRecord*> Snapshot::worth_remembering() const {
  std::vector<const FileRecord*> records;
  for (const SnapshotFile& entry : entries_) {
    if (entry.digest.hash != 0 && entry.is_settled && entry.unsaved == nullptr) {
      records.push_back(&entry);
    }
  }
  return records;
}

}  // namespace tw::cook

bool tw::may_hold_asset(std::string_view path) {
  const std::size_t slash = path.find('/');
  if (path.starts_with('.')) return false;
  if (slash == std::string_view::npos) {
    const ImporterMatch match = find_importer(all_importers(), path);
    return match.importer != nullptr && !cook::is_stray_at_top(path.substr(match.name.size()));
  }
  const std::string folder = cook::fold_case(path.substr(0, slash));
  return folder != "src" && folder != "view" &&
         std::ranges::count(cook::reserved_folders, folder) == 0;
}
