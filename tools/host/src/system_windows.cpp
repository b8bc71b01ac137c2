#ifdef _WIN32

#include <cstdio>
#include <filesystem>

#include <fcntl.h>
#include <io.h>

#include <tickwork/files/native_path.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/files/windows_text.hpp>
#include <tickwork/host/console.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/host/windows_pipe.hpp>

#include "system.hpp"

namespace tw::host {
namespace {

constexpr DWORD max_path_letters = 32768;
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// The flag lets it open a folder too.
Handle open_existing(const std::string& path, DWORD access, DWORD sharing = share_all) {
  return Handle(CreateFileW(native_path(path).c_str(), access, sharing, nullptr, OPEN_EXISTING,
                            FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::string portable_path(std::wstring path) {
  if (path.starts_with(LR"(\\?\UNC\)")) path.erase(2, 6);
  if (path.starts_with(LR"(\\?\)")) path.erase(0, 4);
  return normal_path(windows::narrowed(path));
}

std::intptr_t private_copy(DWORD stream) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(stream), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return reinterpret_cast<std::intptr_t>(copy);
}

}  // namespace

std::uint64_t thread_id() { return GetCurrentThreadId(); }

// Its disks, too, fold only the letters that fit one unit of UTF-16.
char32_t lower_case(char32_t letter) {
  const auto unit = static_cast<wchar_t>(letter);
  wchar_t lower = unit;
  LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, &unit, 1, &lower, 1);
  return letter == unit ? lower : letter;
}

std::string this_program() {
  std::wstring path(max_path_letters, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), max_path_letters));
  return real_path(portable_path(path));
}

std::optional<std::string> follow_links(const std::string& path) {
  const Handle file = open_existing(path, 0);
  if (!file) return std::nullopt;
  std::wstring real(max_path_letters, L'\0');
  real.resize(GetFinalPathNameByHandleW(file.get(), real.data(), max_path_letters, 0));
  // Some virtual disks have no final name.
  return real.empty() ? path : portable_path(real);
}

bool is_link(const std::string& path) {
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(native_path(path).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  // A cloud's placeholder is a reparse point too, but stands for no other name.
  return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(found.dwReserved0);
}

// The folder of temporary files is the user's own already.
bool make_private_folder(const std::string& path) {
  return CreateDirectoryW(native_path(path).c_str(), nullptr) != 0;
}

void touch(const std::string& path) {
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  SetFileTime(open_existing(path, FILE_WRITE_ATTRIBUTES).get(), nullptr, nullptr, &now);
}

std::error_code exchange_in_one_step(const std::string& /*first*/, const std::string& /*second*/) {
  return make_error_code(std::errc::not_supported);
}

std::error_code sync(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(native_path(path), ignored)) return {};
  const Handle file = open_existing(path, GENERIC_WRITE);
  if (!file || FlushFileBuffers(file.get()) != 0) return {};
  return {static_cast<int>(GetLastError()), std::system_category()};
}

bool is_executable(const std::string& path) { return path.ends_with(program_suffix); }

bool is_busy(const std::string& path) {
  const Handle file = open_existing(path, GENERIC_WRITE, 0);
  return !file && GetLastError() == ERROR_SHARING_VIOLATION;
}

std::vector<std::string> start_tool(int argc, char** argv) {
  // Children inherit this, so that one that crashes ends, and shows no dialog.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetConsoleOutputCP(CP_UTF8);
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  return {argv + 1, argv + argc};
}

std::optional<std::size_t> terminal_columns() {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleMode(errors, &mode) == 0 || GetConsoleScreenBufferInfo(errors, &screen) == 0 ||
      SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0) {
    return std::nullopt;
  }
  return screen.dwSize.X;
}

PrivateStreams::PrivateStreams()
    : input_(private_copy(STD_INPUT_HANDLE)), output_(private_copy(STD_OUTPUT_HANDLE)) {
  const int nothing = _open("NUL", _O_RDONLY);
  _dup2(nothing, _fileno(stdin));
  _close(nothing);
  _dup2(_fileno(stderr), _fileno(stdout));
}

bool PrivateStreams::read(std::string& text, int timeout_ms) const {
  const auto input = reinterpret_cast<HANDLE>(input_);
  const ULONGLONG deadline = GetTickCount64() + static_cast<ULONGLONG>(timeout_ms);
  // An inherited pipe cannot be waited for. Anything else fails to be peeked at, and is just read.
  for (DWORD waiting = 0;
       PeekNamedPipe(input, nullptr, 0, nullptr, &waiting, nullptr) != 0 && waiting == 0;) {
    if (GetTickCount64() >= deadline) return true;
    Sleep(5);
  }
  std::array<char, 65536> block{};
  DWORD count = 0;
  if (ReadFile(input, block.data(), block.size(), &count, nullptr) == 0) return false;
  text.append(block.data(), count);
  return count > 0;
}

void PrivateStreams::write(std::string_view text) const {
  for (DWORD count = 0; !text.empty(); text.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(text.size(), 65536));
    if (WriteFile(reinterpret_cast<HANDLE>(output_), text.data(), size, &count, nullptr) == 0)
      break;
  }
}

}  // namespace tw::host

#endif
