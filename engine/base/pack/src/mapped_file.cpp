#include <algorithm>
#include <system_error>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <cerrno>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <tickwork/core/text.hpp>
#include <tickwork/files/native_path.hpp>
#include <tickwork/pack/mapped_file.hpp>

namespace tw {
namespace {

struct Mapping {
  const void* start = nullptr;
  std::size_t size_bytes = 0;
  int error = 0;
};

#ifdef _WIN32

const void* view_of(HANDLE section, DWORD access) {
  if (section == nullptr) return nullptr;
  const void* const start = ::MapViewOfFile(section, access, 0, 0, 0);
  if (start != nullptr) ::CloseHandle(section);
  return start;
}

const void* copy_of(HANDLE file, LARGE_INTEGER size) {
  const void* const start =
      view_of(::CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, size.HighPart,
                                   size.LowPart, nullptr),
              FILE_MAP_WRITE);
  DWORD count = 0;
  for (LONGLONG done = 0; start != nullptr && done < size.QuadPart; done += count) {
    const auto wanted = static_cast<DWORD>(std::min(size.QuadPart - done, 1LL << 30));
    char* const place = static_cast<char*>(const_cast<void*>(start)) + done;
    if (::ReadFile(file, place, wanted, &count, nullptr) == 0 || count == 0) break;
  }
  return start;  // A part that could not be read is zeros, and fails the pack's checksums.
}

Mapping map_file(const std::string& path, bool may_be_replaced) {
  const std::filesystem::path native = native_path(path);
  HANDLE file = ::CreateFileW(native.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {.error = static_cast<int>(::GetLastError())};
  Mapping mapping;
  LARGE_INTEGER size{};
  if (::GetFileSizeEx(file, &size) != 0 && size.QuadPart > 0) {
    mapping.start = may_be_replaced
                        ? copy_of(file, size)
                        : view_of(::CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr),
                                  FILE_MAP_READ);
    if (mapping.start == nullptr) mapping.error = static_cast<int>(::GetLastError());
    mapping.size_bytes = static_cast<std::size_t>(size.QuadPart);
  }
  ::CloseHandle(file);
  return mapping;
}

void unmap_file(std::string_view bytes) { ::UnmapViewOfFile(bytes.data()); }

#else

Mapping map_file(const std::string& path, bool /*may_be_replaced*/) {
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return {.error = errno};
  Mapping mapping;
  struct stat status{};
  if (::fstat(file, &status) == 0 && status.st_size > 0) {
    mapping.size_bytes = static_cast<std::size_t>(status.st_size);
    mapping.start = ::mmap(nullptr, mapping.size_bytes, PROT_READ, MAP_PRIVATE, file, 0);
    if (mapping.start == MAP_FAILED) mapping.error = errno;
  }
  ::close(file);
  return mapping;
}

void unmap_file(std::string_view bytes) { ::munmap(const_cast<char*>(bytes.data()), bytes.size()); }

#endif

}  // namespace

Result<MappedFile> MappedFile::open(const std::string& path, bool may_be_replaced) {
  const Mapping mapping = map_file(path, may_be_replaced);
  if (mapping.error == 0) {
    return MappedFile({static_cast<const char*>(mapping.start), mapping.size_bytes});
  }
  return failure({.code = "pack.missing",
                  .message = concat({"cannot read this pack of the game's content: ",
                                     std::system_category().message(mapping.error)}),
                  .remedy = "Install the game again. If it is yours, build it again.",
                  .place = {.file = path}});
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) unmap_file(bytes_);
}

}  // namespace tw
