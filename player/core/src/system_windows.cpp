#ifdef _WIN32

#include <array>
#include <cstdio>

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This one needs windows.h first.
#include <shellapi.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/windows_text.hpp>

#include "system.hpp"

namespace tw {
namespace {

using windows::narrowed;
using windows::widened;

Diagnostic cannot_start(std::string_view program, DWORD error) {
  return {.code = "player.cannot_start",
          .message = concat({"cannot start it: Windows error ", error}),
          .place = {.file = std::string(program)}};
}

/// A release player has no console of its own. Started from one, it writes there.
void borrow_console() {
  if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
  for (std::FILE* stream : {stdout, stderr}) {
    // A stream that was sent to a file or a pipe is open already.
    if (_fileno(stream) < 0) std::freopen("CONOUT$", "w", stream);
  }
}

}  // namespace

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
  borrow_console();
  SetConsoleOutputCP(CP_UTF8);
  // Output is then the same bytes on every system.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // Here it would be buffered when it goes to a pipe, and the log would come late.
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(narrowed(words[index]));
  LocalFree(words);
  return arguments;
}

bool errors_go_to_terminal() { return _isatty(_fileno(stderr)) != 0; }

bool has_display() { return true; }

bool hold_lock(const std::string& path) {
  return CreateFileW(widened(path).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                     FILE_ATTRIBUTE_NORMAL, nullptr) != INVALID_HANDLE_VALUE ||
         GetLastError() != ERROR_SHARING_VIOLATION;
}

int process_number() { return static_cast<int>(GetCurrentProcessId()); }

std::string program_path() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return narrowed(path);
}

std::vector<GameplayStatic> gameplay_statics() { return {}; }

Result<std::string> output_of(std::span<const std::string> command) {
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof(SECURITY_ATTRIBUTES), .bInheritHandle = TRUE};
  HANDLE reader = nullptr;
  HANDLE writer = nullptr;
  if (CreatePipe(&reader, &writer, &inherited, 0) == 0) {
    return failure(cannot_start(command.front(), GetLastError()));
  }
  SetHandleInformation(reader, HANDLE_FLAG_INHERIT, 0);
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdOutput = writer,
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  const bool started = CreateProcessW(nullptr, windows::command_line(command).data(), nullptr,
                                      nullptr, TRUE, 0, nullptr, nullptr, &startup, &child) != 0;
  const DWORD error = GetLastError();
  CloseHandle(writer);
  std::string output;
  std::array<char, 4096> buffer{};
  for (DWORD count = 0; ReadFile(reader, buffer.data(), buffer.size(), &count, nullptr) != 0;) {
    output.append(buffer.data(), count);
  }
  CloseHandle(reader);
  if (!started) return failure(cannot_start(command.front(), error));
  WaitForSingleObject(child.hProcess, INFINITE);
  CloseHandle(child.hProcess);
  CloseHandle(child.hThread);
  return output;
}

Result<IsolatedOutcome> run_isolated(const std::function<std::string()>& work, bool /*quiet*/) {
  return IsolatedOutcome{.output = work()};
}

}  // namespace tw

#endif
