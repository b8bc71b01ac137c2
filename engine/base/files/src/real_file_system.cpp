#include <algorithm>
#include <array>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#else
#include <cerrno>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#endif

#include <tickwork/core/fault.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/native_path.hpp>

#include "file_error.hpp"
#include "native_file.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

// MinGW's <filesystem> gives times in whole seconds, which would hide an edit from a build.
FileInfo info_of(const fs::path& path) {
  const std::u8string name = path.filename().u8string();
  FileInfo info{.name = {name.begin(), name.end()}};
  HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return info;
  BY_HANDLE_FILE_INFORMATION about{};
  const bool is_on_disk =
      GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about) != 0;
  CloseHandle(file);
  const auto joined = [](std::uint64_t high, DWORD low) { return (high << 32U) | low; };
  info.kind = is_on_disk ? FileKind::folder : FileKind::other;
  if (is_on_disk && (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
    info.kind = FileKind::file;
    info.size_bytes = joined(about.nFileSizeHigh, about.nFileSizeLow);
  }
  constexpr std::uint64_t start_of_1970 = 116'444'736'000'000'000;
  const FILETIME& time = about.ftLastWriteTime;
  info.modified_ns = static_cast<std::int64_t>(
      (joined(time.dwHighDateTime, time.dwLowDateTime) - start_of_1970) * 100);
  return info;
}

std::error_code list_into(std::string_view folder, std::vector<FileInfo>& entries) {
  std::error_code error;
  for (fs::directory_iterator entry(native_path(folder), error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    entries.push_back(info_of(entry->path()));
  }
  return error;
}

#else

// One call for each file, where <filesystem> needs three: a build that has nothing to do spends
// most of its time here.
FileInfo info_at(int folder, const char* path, std::string name) {
  FileInfo info{.name = std::move(name)};
  struct stat status{};
  if (::fstatat(folder, path, &status, 0) != 0) return info;
  info.kind = S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other;
  if (S_ISREG(status.st_mode)) {
    info.kind = FileKind::file;
    info.size_bytes = static_cast<std::uint64_t>(status.st_size);
  }
  // Unsigned, so that a time after the year 2262 wraps.
  info.modified_ns = static_cast<std::int64_t>(
      (static_cast<std::uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000U) +
      static_cast<std::uint64_t>(status.st_mtim.tv_nsec));
  return info;
}

FileInfo info_of(const fs::path& path) {
  return info_at(AT_FDCWD, path.c_str(), path.filename().string());
}

std::error_code list_into(std::string_view folder, std::vector<FileInfo>& entries) {
  DIR* const stream = ::opendir(std::string(folder).c_str());
  if (stream == nullptr) return native::last_error();
  errno = 0;
  for (const dirent* entry = nullptr; (entry = ::readdir(stream)) != nullptr; errno = 0) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    entries.push_back(info_at(::dirfd(stream), entry->d_name, std::string(name)));
  }
  const std::error_code error = native::last_error();
  ::closedir(stream);
  return error;
}

#endif

class OpenFile final : public FileWriter {
public:
  OpenFile(native::Handle handle, std::string_view path) : handle_(handle), path_(path) {}
  ~OpenFile() override {
    if (handle_ != -1) native::close(handle_);
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  Result<> write(std::span<const std::byte> bytes) override {
    TW_ASSERT(handle_ != -1, path_, " is closed");
    while (!bytes.empty()) {
      const std::int64_t count = native::write(handle_, bytes);
      if (count < 0) return outcome(false);
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return {};
  }
  Result<> sync() override { return outcome(native::sync(handle_)); }
  Result<> close() override {
    return outcome(handle_ == -1 || native::close(std::exchange(handle_, -1)));
  }

  /// Trusts no size: a pipe has none, and a file may grow meanwhile.
  Result<std::string> read_all(std::size_t likely_size_bytes, std::size_t max_size_bytes) {
    std::string bytes;
    bytes.reserve(likely_size_bytes);
    std::array<char, 16384> buffer{};
    while (true) {
      const std::int64_t count = native::read(handle_, buffer);
      if (count < 0) return file_error("read", path_, native::last_error());
      if (count == 0) return bytes;
      const auto size = static_cast<std::size_t>(count);
      if (size > max_size_bytes - bytes.size()) return file_too_large(path_, max_size_bytes);
      bytes.append(buffer.data(), size);
    }
  }

private:
  [[nodiscard]] Result<> outcome(bool succeeded) const {
    if (!succeeded) return file_error("write", path_, native::last_error());
    return {};
  }

  native::Handle handle_;
  std::string path_;
};

class RealFileSystem final : public FileSystem {
public:
  Result<std::string> read(std::string_view path, std::size_t max_size_bytes) override {
    const FileInfo file = info(path);
    if (file.kind == FileKind::folder) return file_error("read", path, std::errc::is_a_directory);
    if (file.size_bytes > max_size_bytes) return file_too_large(path, max_size_bytes);
    const fs::path where = native_path(path);  // Freeing it might change the last error.
    const native::Handle handle = native::open_to_read(where);
    if (handle == -1) return file_error("read", path, native::last_error());
    return OpenFile(handle, path).read_all(file.size_bytes, max_size_bytes);
  }

  Result<std::unique_ptr<FileWriter>> open(std::string_view path, WriteMode mode) override {
    const fs::path where = native_path(path);
    const native::Handle handle = native::open_to_write(where, mode);
    if (handle == -1) return file_error("write", path, native::last_error());
    return std::make_unique<OpenFile>(handle, path);
  }

  Result<> rename(std::string_view from, std::string_view to) override {
    if (native::replace(native_path(from), native_path(to))) return {};
    return file_error("move a file here", to, native::last_error());
  }

  Result<> remove(std::string_view path) override {
    if (info(path).kind == FileKind::folder) {
      return file_error("remove", path, std::errc::is_a_directory);
    }
    std::error_code error;
    fs::remove(native_path(path), error);
    if (error) return file_error("remove", path, error);
    return {};
  }

  Result<> create_folders(std::string_view path) override {
    std::error_code error;
    fs::create_directories(native_path(path), error);
    if (error) return file_error("make the folder", path, error);
    return {};
  }

  Result<> sync_folder(std::string_view path) override {
    if (native::sync_folder(native_path(path))) return {};
    return file_error("sync the folder", path, native::last_error());
  }

  Result<std::vector<FileInfo>> list(std::string_view path) override {
    std::vector<FileInfo> entries;
    const std::error_code error = list_into(path, entries);
    if (error) return file_error("list the folder", path, error);
    std::ranges::sort(entries, {}, &FileInfo::name);
    return entries;
  }

  FileInfo info(std::string_view path) override { return info_of(native_path(path)); }
};

}  // namespace

FileSystem& real_file_system() {
  static RealFileSystem files;
  return files;
}

}  // namespace tw
