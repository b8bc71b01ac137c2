#ifndef _WIN32

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "native_file.hpp"

namespace tw::native {
namespace {

template <class Call>
auto despite_signals(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

Handle open_with(const Path& path, int flags) {
  return despite_signals([&] { return ::open(path.c_str(), flags | O_CLOEXEC, 0666); });
}

}  // namespace

Handle open_to_read(const Path& path) { return open_with(path, O_RDONLY); }

Handle open_to_write(const Path& path, WriteMode mode) {
  int flags = O_WRONLY | O_CREAT;
  if (mode == WriteMode::replace) flags |= O_TRUNC;
  if (mode == WriteMode::append) flags |= O_APPEND;
  if (mode == WriteMode::create_new) flags |= O_EXCL;
  return open_with(path, flags);
}

std::int64_t read(Handle file, std::span<char> buffer) {
  return despite_signals(
      [&] { return ::read(static_cast<int>(file), buffer.data(), buffer.size()); });
}

std::int64_t write(Handle file, std::span<const std::byte> bytes) {
  return despite_signals(
      [&] { return ::write(static_cast<int>(file), bytes.data(), bytes.size()); });
}

bool sync(Handle file) {
  // EINVAL: a pipe, a device or a file system that has nothing to sync.
  return despite_signals([&] { return ::fsync(static_cast<int>(file)); }) == 0 || errno == EINVAL;
}

bool close(Handle file) { return ::close(static_cast<int>(file)) == 0; }

bool replace(const Path& from, const Path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool sync_folder(const Path& folder) {
  const Handle handle = open_with(folder, O_RDONLY | O_DIRECTORY);
  if (handle < 0) return false;
  const bool synced = sync(handle);
  return close(handle) && synced;
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::uint64_t thread_id() { return static_cast<std::uint64_t>(::gettid()); }

}  // namespace tw::native

#endif
