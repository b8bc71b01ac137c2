#pragma once

#include <map>
#include <set>

#include <tickwork/files/file_system.hpp>

namespace tw {

/// A disk in memory, for tests on one thread. It must outlive its writers. To fail every operation
/// of a job in turn, call `fail_operation(n)` for n = 0, 1, ... until `has_failed()` stays false.
class MemoryFileSystem final : public FileSystem {
public:
  /// Makes a durable file and its folders. It is not counted as an operation, and never fails.
  void put(std::string_view path, std::string_view bytes);

  /// The operation after the next `skipped` fails, once. A write that fails takes half its bytes.
  void fail_operation(int skipped);
  /// The same, but all later ones fail too and do nothing, as if the program had been killed.
  void fail_from_operation(int skipped);
  void stop_failing();
  /// Whether the failure that was last asked for has happened.
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  /// Every call of this interface or of a writer counts, apart from `info`.
  [[nodiscard]] int operation_count() const { return operation_count_; }

  /// Drops the bytes that were never synced, and stops failing. A rename whose folder was not
  /// synced may have reached a real disk or not, so the test chooses.
  void cut_power(bool keep_unsynced_names);

  Result<std::string> read(std::string_view path, std::size_t max_size_bytes) override;
  Result<std::unique_ptr<FileWriter>> open(std::string_view path, WriteMode mode) override;
  Result<> rename(std::string_view from, std::string_view to) override;
  Result<> remove(std::string_view path) override;
  Result<> create_folders(std::string_view path) override;
  Result<> sync_folder(std::string_view path) override;
  Result<std::vector<FileInfo>> list(std::string_view path) override;
  FileInfo info(std::string_view path) override;

private:
  struct File {
    std::string bytes;
    std::string synced_bytes;
    std::int64_t modified_ns = 0;
  };
  class Writer;
  using Files = std::map<std::string, std::shared_ptr<File>>;

  Result<> begin_operation(std::string_view verb, std::string_view path);
  void add_folders(std::string_view path);

  Files files_;
  Files synced_files_;
  std::set<std::string> folders_{".", "/"};
  std::int64_t clock_ns_ = 0;
  int operation_count_ = 0;
  int failing_operation_ = -1;
  bool keeps_failing_ = false;
  bool has_failed_ = false;
};

}  // namespace tw
