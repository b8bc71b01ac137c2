#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include <tickwork/core/fault.hpp>
#include <tickwork/files/file_system.hpp>

namespace tw::build {

/// Nearly every failure ends a job, so inside the service it travels as a `Fault`, which the job
/// turns into a diagnostic.
template <class T>
T must(Result<T> result) {
  if (!result) throw Fault(std::move(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline constexpr std::size_t max_file_bytes = std::size_t{2} << 30U;

/// The real disk, with what publishing needs of it, behind a gate at which tests make it fail.
class Disk final : public FileSystem {
public:
  using Gate = std::function<bool(std::string_view verb, std::string_view path)>;
  explicit Disk(Gate gate = {}) : gate_(std::move(gate)) {}

  Result<std::string> read(std::string_view path, std::size_t max_size_bytes) override;
  Result<std::unique_ptr<FileWriter>> open(std::string_view path, WriteMode mode) override;
  Result<> rename(std::string_view from, std::string_view to) override;
  Result<> remove(std::string_view path) override;
  Result<> create_folders(std::string_view path) override;
  Result<> sync_folder(std::string_view path) override;
  Result<std::vector<FileInfo>> list(std::string_view path) override;
  FileInfo info(std::string_view path) override;

  /// Fails if the gate is shut. For what a library does to the disk.
  [[nodiscard]] Result<> pass(std::string_view verb, std::string_view path) const;

  /// Makes its folder too. All or nothing if the program dies, but not if the power does.
  [[nodiscard]] Result<> write(const std::string& path, std::string_view bytes);
  /// Leaves the file alone if it holds these bytes.
  [[nodiscard]] Result<> update(const std::string& path, std::string_view bytes);
  /// Makes its folder too.
  [[nodiscard]] Result<> copy(const std::string& from, const std::string& to);
  /// A second name for a file that is never written again, or else a copy.
  [[nodiscard]] Result<> link(const std::string& from, const std::string& to);
  /// Swaps two files or folders, in one step where the disk can.
  [[nodiscard]] Result<> exchange(const std::string& first, const std::string& second);
  [[nodiscard]] Result<> remove_all(const std::string& path);
  [[nodiscard]] Result<> make_executable(const std::string& path);
  /// Makes a file, or all in a folder, survive a power cut.
  [[nodiscard]] Result<> sync_all(const std::string& path);
  [[nodiscard]] Result<std::uint64_t> hash(const std::string& path);

private:
  Gate gate_;
};

/// The paths, from `folder` and in order, of all in it at any depth but folders. It follows no
/// link.
[[nodiscard]] std::vector<std::string> files_in(const std::string& folder);
/// A hash of a file's size and time, or of those of all in a folder. 0 if it is missing.
[[nodiscard]] std::uint64_t stamp_of(const std::string& path);
/// Whether it is relative, and stays inside the folder that it starts from.
[[nodiscard]] bool is_inner_path(std::string_view path);

}  // namespace tw::build
