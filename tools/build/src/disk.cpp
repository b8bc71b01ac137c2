#include "disk.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include <tickwork/core/text.hpp>
#include <tickwork/files/native_path.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>

namespace tw::build {
namespace {

namespace fs = std::filesystem;

Result<> disk_outcome(std::string_view verb, std::string_view path, std::error_code error) {
  if (!error) return {};
  return failure({.code = "file.failed",
                  .message = concat({"cannot ", verb, " this: ", error.message()}),
                  .remedy = "Check that the disk has room, and that you may write there.",
                  .place = {.file = std::string(path)}});
}

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

Result<> Disk::pass(std::string_view verb, std::string_view path) const {
  if (!gate_ || gate_(verb, path)) return {};
  return disk_outcome(verb, path, std::make_error_code(std::errc::io_error));
}

Result<std::string> Disk::read(std::string_view path, std::size_t max_size_bytes) {
  return pass("read", path).and_then([&] { return real_file_system().read(path, max_size_bytes); });
}

Result<std::unique_ptr<FileWriter>> Disk::open(std::string_view path, WriteMode mode) {
  return pass("write", path).and_then([&] { return real_file_system().open(path, mode); });
}

Result<> Disk::rename(std::string_view from, std::string_view to) {
  return pass("replace", to).and_then([&] { return real_file_system().rename(from, to); });
}

Result<> Disk::remove(std::string_view path) {
  if (!exists(path)) return {};
  return pass("remove", path).and_then([&] { return real_file_system().remove(path); });
}

Result<> Disk::create_folders(std::string_view path) {
  if (info(path).kind == FileKind::folder) return {};
  return pass("make", path).and_then([&] { return real_file_system().create_folders(path); });
}

Result<> Disk::sync_folder(std::string_view path) {
  return pass("sync", path).and_then([&] { return real_file_system().sync_folder(path); });
}

Result<std::vector<FileInfo>> Disk::list(std::string_view path) {
  return pass("list", path).and_then([&] { return real_file_system().list(path); });
}

FileInfo Disk::info(std::string_view path) { return real_file_system().info(path); }

Result<> Disk::write(const std::string& path, std::string_view bytes) {
  const std::string partial = path + ".partial";
  return create_folders(parent_path(path))
      .and_then([&] { return open(partial, WriteMode::replace); })
      .and_then([&](const std::unique_ptr<FileWriter>& file) {
        return file->write(bytes_of(bytes)).and_then([&] { return file->close(); });
      })
      .and_then([&] { return rename(partial, path); });
}

Result<> Disk::update(const std::string& path, std::string_view bytes) {
  if (exists(path) && read(path, bytes.size()) == bytes) return {};
  return write(path, bytes);
}

Result<> Disk::copy(const std::string& from, const std::string& to) {
  return create_folders(parent_path(to))
      .and_then([&] { return pass("copy to", to); })
      .and_then([&] {
        std::error_code error;
        fs::copy_file(native_path(from), native_path(to), error);
        // An installed SDK's files may be read-only.
        if (!error)
          fs::permissions(native_path(to), fs::perms::owner_write, fs::perm_options::add, error);
        return disk_outcome("copy to", to, error);
      });
}

Result<> Disk::link(const std::string& from, const std::string& to) {
  return create_folders(parent_path(to)).and_then([&] { return pass("link", to); }).and_then([&] {
    return host::hard_link(from, to) ? Result<>() : copy(from, to);
  });
}

Result<> Disk::exchange(const std::string& first, const std::string& second) {
  return pass("replace", second).and_then([&] {
    return disk_outcome("replace", second, host::exchange(first, second));
  });
}

Result<> Disk::remove_all(const std::string& path) {
  if (!exists(path)) return {};
  return pass("remove", path).and_then([&] {
    return disk_outcome("remove", path, host::remove_tree(path));
  });
}

Result<> Disk::make_executable(const std::string& path) {
  return pass("change", path).and_then([&] {
    std::error_code error;
    fs::permissions(native_path(path),
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, error);
    return disk_outcome("change", path, error);
  });
}

Result<> Disk::sync_all(const std::string& path) {
  if (Result<> passed = pass("sync", path); !passed) return passed;
  std::vector<std::string> paths = {path};
  for (const std::string& file : files_in(path)) paths.push_back(join_path(path, file));
  for (const std::string& each : paths) {
    if (const std::error_code error = host::sync(each)) return disk_outcome("sync", each, error);
  }
  return {};
}

Result<std::uint64_t> Disk::hash(const std::string& path) {
  if (Result<> passed = pass("read", path); !passed) return failure(passed.error());
  std::ifstream file(path, std::ios::binary);
  if (!file) return failure(disk_outcome("read", path, last_error()).error());
  std::string piece(std::size_t{1} << 18U, '\0');
  std::uint64_t hash = 0;
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    hash = hash_text({piece.data(), static_cast<std::size_t>(file.gcount())}, hash);
  }
  const std::error_code error = file.bad() ? last_error() : std::error_code();
  return disk_outcome("read", path, error).map([&] { return hash; });
}

std::vector<std::string> files_in(const std::string& folder) {
  std::vector<std::string> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(native_path(folder), error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->is_symlink(error) || !entry->is_directory(error)) {
      found.push_back(entry->path().generic_string().substr(folder.size() + 1));
    }
  }
  std::ranges::sort(found);
  return found;
}

std::uint64_t stamp_of(const std::string& path) {
  const FileInfo info = real_file_system().info(path);
  if (info.kind == FileKind::missing) return 0;
  if (info.kind != FileKind::folder) {
    return hash_combine(info.size_bytes, static_cast<std::uint64_t>(info.modified_ns));
  }
  std::uint64_t stamp = 1;
  for (const std::string& file : files_in(path)) {
    const FileInfo inner = real_file_system().info(join_path(path, file));
    stamp = hash_combine(hash_text(file, stamp), inner.size_bytes);
    stamp = hash_combine(stamp, static_cast<std::uint64_t>(inner.modified_ns));
  }
  return stamp;
}

bool is_inner_path(std::string_view path) {
  return !path.empty() && !host::is_absolute(path) && path != "." && path != ".." &&
         !path.starts_with("../") && path.find('\0') == std::string_view::npos &&
         normal_path(path) == path;
}

}  // namespace tw::build
