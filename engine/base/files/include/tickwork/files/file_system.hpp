#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>

namespace tw {

/// A file open for writing at its end. Destroying it closes it, and ignores any error.
class FileWriter {
public:
  virtual ~FileWriter() = default;

  /// Unbuffered: what it has taken survives a `kill -9`. A failure may have written a part.
  [[nodiscard]] virtual Result<> write(std::span<const std::byte> bytes) = 0;
  /// Makes what was written survive a power cut too.
  [[nodiscard]] virtual Result<> sync() = 0;
  /// Nothing may be written afterwards.
  [[nodiscard]] virtual Result<> close() = 0;
};

enum class FileKind : std::uint8_t { missing, file, folder, other };

struct FileInfo {
  std::string name;                   ///< Without its folder.
  FileKind kind = FileKind::missing;  ///< Of a link's target.
  std::uint64_t size_bytes = 0;
  std::int64_t modified_ns = 0;  ///< Good only for comparing with another such time.
};

enum class WriteMode : std::uint8_t {
  replace,     ///< Empties a file that exists.
  append,      ///< Keeps what a file holds, or makes it.
  create_new,  ///< Fails with "file.exists" if there is one.
};

/// The disk, passed in so that tests can fake it and make it fail. Paths are UTF-8, with '/'. Every
/// failure names the path in its `place`, and has a code such as "file.missing".
class FileSystem {
public:
  virtual ~FileSystem() = default;

  /// All of a file's bytes. One larger than the limit is refused ("file.too_large") unread.
  [[nodiscard]] virtual Result<std::string> read(std::string_view path,
                                                 std::size_t max_size_bytes) = 0;
  [[nodiscard]] virtual Result<std::unique_ptr<FileWriter>> open(std::string_view path,
                                                                 WriteMode mode) = 0;
  /// Replaces any file at `to`, in one step.
  [[nodiscard]] virtual Result<> rename(std::string_view from, std::string_view to) = 0;
  /// Removes a file. One that is missing already is no failure.
  [[nodiscard]] virtual Result<> remove(std::string_view path) = 0;
  /// Makes a folder and those above it, as far as they are missing.
  [[nodiscard]] virtual Result<> create_folders(std::string_view path) = 0;
  /// Makes the names in a folder survive a power cut.
  [[nodiscard]] virtual Result<> sync_folder(std::string_view path) = 0;
  /// A folder's entries, in the byte order of their names.
  [[nodiscard]] virtual Result<std::vector<FileInfo>> list(std::string_view path) = 0;
  /// The kind is `missing` for a path that cannot be reached.
  [[nodiscard]] virtual FileInfo info(std::string_view path) = 0;

  [[nodiscard]] bool exists(std::string_view path) { return info(path).kind != FileKind::missing; }

  /// Whatever fails, and whenever the program or the power stops, `path` holds all of its old bytes
  /// or all of the new. It writes a file beside it, syncs, and renames. The folder must exist.
  [[nodiscard]] Result<> write_atomically(std::string_view path, std::span<const std::byte> bytes);
  [[nodiscard]] Result<> write_atomically(std::string_view path, std::string_view text);
};

/// The machine's own disk. Usable from any thread.
[[nodiscard]] FileSystem& real_file_system();

[[nodiscard]] inline std::span<const std::byte> bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

}  // namespace tw
