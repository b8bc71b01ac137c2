#include <algorithm>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/files/path.hpp>

#include "file_error.hpp"

namespace tw {

class MemoryFileSystem::Writer final : public FileWriter {
public:
  Writer(MemoryFileSystem& disk, std::shared_ptr<File> file, std::string_view path)
      : disk_(disk), file_(std::move(file)), path_(path) {}

  Result<> write(std::span<const std::byte> bytes) override {
    TW_ASSERT(file_ != nullptr, path_, " is closed");
    const bool had_failed = disk_.has_failed_;
    Result<> outcome = disk_.begin_operation("write", path_);
    if (!outcome) bytes = bytes.first(had_failed ? 0 : bytes.size() / 2);
    file_->bytes.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    file_->modified_ns = ++disk_.clock_ns_;
    return outcome;
  }

  Result<> sync() override {
    TW_ASSERT(file_ != nullptr, path_, " is closed");
    Result<> outcome = disk_.begin_operation("write", path_);
    if (outcome) file_->synced_bytes = file_->bytes;
    return outcome;
  }

  Result<> close() override {
    file_.reset();
    return disk_.begin_operation("write", path_);
  }

private:
  MemoryFileSystem& disk_;
  std::shared_ptr<File> file_;
  std::string path_;
};

void MemoryFileSystem::put(std::string_view path, std::string_view bytes) {
  const std::string key = normal_path(path);
  add_folders(parent_path(key));
  files_[key] = synced_files_[key] =
      std::make_shared<File>(File{std::string(bytes), std::string(bytes), ++clock_ns_});
}

void MemoryFileSystem::fail_operation(int skipped) {
  failing_operation_ = operation_count_ + skipped;
  keeps_failing_ = false;
  has_failed_ = false;
}

void MemoryFileSystem::fail_from_operation(int skipped) {
  fail_operation(skipped);
  keeps_failing_ = true;
}

void MemoryFileSystem::stop_failing() {
  failing_operation_ = -1;
  keeps_failing_ = false;
}

void MemoryFileSystem::cut_power(bool keep_unsynced_names) {
  stop_failing();
  if (!keep_unsynced_names) files_ = synced_files_;
  synced_files_ = files_;
  for (const auto& [path, file] : files_) file->bytes = file->synced_bytes;
}

Result<> MemoryFileSystem::begin_operation(std::string_view verb, std::string_view path) {
  if (operation_count_++ != failing_operation_ && !(keeps_failing_ && has_failed_)) return {};
  has_failed_ = true;
  return file_error(verb, path, std::errc::io_error);
}

void MemoryFileSystem::add_folders(std::string_view path) {
  while (folders_.emplace(path).second) path = parent_path(path);
}

Result<std::string> MemoryFileSystem::read(std::string_view path, std::size_t max_size_bytes) {
  if (Result<> begun = begin_operation("read", path); !begun) return failure(begun.error());
  const std::string key = normal_path(path);
  if (folders_.contains(key)) return file_error("read", path, std::errc::is_a_directory);
  const auto found = files_.find(key);
  if (found == files_.end()) return file_error("read", path, std::errc::no_such_file_or_directory);
  if (found->second->bytes.size() > max_size_bytes) return file_too_large(path, max_size_bytes);
  return found->second->bytes;
}

Result<std::unique_ptr<FileWriter>> MemoryFileSystem::open(std::string_view path, WriteMode mode) {
  if (Result<> begun = begin_operation("write", path); !begun) return failure(begun.error());
  const std::string key = normal_path(path);
  if (folders_.contains(key)) return file_error("write", path, std::errc::is_a_directory);
  if (info(parent_path(key)).kind != FileKind::folder) {
    return file_error("write", path, std::errc::no_such_file_or_directory);
  }
  std::shared_ptr<File>& file = files_[key];
  if (file && mode == WriteMode::create_new) {
    return file_error("write", path, std::errc::file_exists);
  }
  if (!file) file = std::make_shared<File>();
  if (mode != WriteMode::append) *file = File{.modified_ns = ++clock_ns_};
  return std::make_unique<Writer>(*this, file, path);
}

Result<> MemoryFileSystem::rename(std::string_view from, std::string_view to) {
  constexpr std::string_view verb = "move a file here";
  if (Result<> begun = begin_operation(verb, to); !begun) return begun;
  if (info(to).kind == FileKind::folder) return file_error(verb, to, std::errc::is_a_directory);
  if (info(from).kind != FileKind::file || info(parent_path(to)).kind != FileKind::folder) {
    return file_error(verb, to, std::errc::no_such_file_or_directory);
  }
  std::shared_ptr<File> file = files_.extract(normal_path(from)).mapped();
  files_[normal_path(to)] = std::move(file);
  return {};
}

Result<> MemoryFileSystem::remove(std::string_view path) {
  if (Result<> begun = begin_operation("remove", path); !begun) return begun;
  const std::string key = normal_path(path);
  if (folders_.contains(key)) return file_error("remove", path, std::errc::is_a_directory);
  files_.erase(key);
  return {};
}

Result<> MemoryFileSystem::create_folders(std::string_view path) {
  constexpr std::string_view verb = "make the folder";
  if (Result<> begun = begin_operation(verb, path); !begun) return begun;
  if (info(path).kind == FileKind::file) return file_error(verb, path, std::errc::not_a_directory);
  add_folders(normal_path(path));
  return {};
}

Result<> MemoryFileSystem::sync_folder(std::string_view path) {
  if (Result<> begun = begin_operation("sync the folder", path); !begun) return begun;
  const std::string folder = normal_path(path);
  const auto is_inside = [&](const auto& entry) { return parent_path(entry.first) == folder; };
  std::erase_if(synced_files_, is_inside);
  for (const auto& entry : files_) {
    if (is_inside(entry)) synced_files_.insert(entry);
  }
  return {};
}

Result<std::vector<FileInfo>> MemoryFileSystem::list(std::string_view path) {
  constexpr std::string_view verb = "list the folder";
  if (Result<> begun = begin_operation(verb, path); !begun) return failure(begun.error());
  const std::string folder = normal_path(path);
  if (!folders_.contains(folder)) {
    return file_error(verb, path, std::errc::no_such_file_or_directory);
  }
  std::vector<FileInfo> entries;
  const auto add_if_inside = [&](const std::string& key) {
    if (key != folder && parent_path(key) == folder) entries.push_back(info(key));
  };
  for (const auto& [key, file] : files_) add_if_inside(key);
  for (const std::string& key : folders_) add_if_inside(key);
  std::ranges::sort(entries, {}, &FileInfo::name);
  return entries;
}

FileInfo MemoryFileSystem::info(std::string_view path) {
  const std::string key = normal_path(path);
  FileInfo result{.name = std::string(file_name(key))};
  if (const auto found = files_.find(key); found != files_.end()) {
    result.kind = FileKind::file;
    result.size_bytes = found->second->bytes.size();
    result.modified_ns = found->second->modified_ns;
  } else if (folders_.contains(key)) {
    result.kind = FileKind::folder;
  }
  return result;
}

}  // namespace tw
