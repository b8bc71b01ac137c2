#ifdef _WIN32

#include <algorithm>

#include <windows.h>

#include "native_file.hpp"

namespace tw::native {
namespace {

HANDLE system_handle(Handle file) { return reinterpret_cast<HANDLE>(file); }

DWORD one_call_size(std::size_t size_bytes) {
  return static_cast<DWORD>(std::min<std::size_t>(size_bytes, 1U << 30U));
}

Handle open_with(const Path& path, DWORD access, DWORD disposition) {
  constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return reinterpret_cast<Handle>(CreateFileW(path.c_str(), access, share_all, nullptr, disposition,
                                              FILE_ATTRIBUTE_NORMAL, nullptr));
}

}  // namespace

Handle open_to_read(const Path& path) { return open_with(path, GENERIC_READ, OPEN_EXISTING); }

Handle open_to_write(const Path& path, WriteMode mode) {
  if (mode == WriteMode::append) return open_with(path, FILE_APPEND_DATA, OPEN_ALWAYS);
  return open_with(path, GENERIC_WRITE, mode == WriteMode::replace ? CREATE_ALWAYS : CREATE_NEW);
}

std::int64_t read(Handle file, std::span<char> buffer) {
  DWORD count = 0;
  if (ReadFile(system_handle(file), buffer.data(), one_call_size(buffer.size()), &count, nullptr)) {
    return count;
  }
  return GetLastError() == ERROR_BROKEN_PIPE ? 0 : -1;
}

std::int64_t write(Handle file, std::span<const std::byte> bytes) {
  DWORD count = 0;
  if (WriteFile(system_handle(file), bytes.data(), one_call_size(bytes.size()), &count, nullptr)) {
    return count;
  }
  return -1;
}

bool sync(Handle file) { return FlushFileBuffers(system_handle(file)) != 0; }

bool close(Handle file) { return CloseHandle(system_handle(file)) != 0; }

bool replace(const Path& from, const Path& to) {
  // A virus scanner or an indexer often holds a new file for a moment.
  for (int tries_left = 10;; --tries_left) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      return true;
    }
    const DWORD error = GetLastError();
    const bool is_held = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!is_held || tries_left == 0) return false;
    Sleep(20);
  }
}

// Windows cannot sync a folder; `replace` writes through instead.
bool sync_folder(const Path& /*folder*/) { return true; }

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

std::uint64_t thread_id() { return GetCurrentThreadId(); }

}  // namespace tw::native

#endif
