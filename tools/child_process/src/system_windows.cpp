#ifdef _WIN32

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <system_error>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/native_path.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/files/windows_text.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/host/windows_pipe.hpp>

#include "system.hpp"

namespace tw {
namespace {

using host::Handle;
using windows::command_line;
using windows::widened;

std::atomic<bool> interrupted = false;

std::wstring environment_block(const std::vector<std::string>& variables) {
  std::string block;
  for (const std::string& variable : variables) block.append(variable) += '\0';
  return widened(block + '\0');
}

Handle inheritable_copy(HANDLE handle) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                  DUPLICATE_SAME_ACCESS);
  return Handle(copy);
}

/// A named pipe, since only those can be waited for. Gives the child's end.
Handle open_pipe(std::optional<host::Pipe>& ours, bool we_write) {
  constexpr DWORD buffer_bytes = 65536;
  const std::string name = host::fresh_pipe_name();
  const DWORD mode = (we_write ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
                     FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
  ours.emplace(Handle(CreateNamedPipeA(name.c_str(), mode, PIPE_REJECT_REMOTE_CLIENTS, 1,
                                       buffer_bytes, buffer_bytes, 0, nullptr)));
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  const DWORD access = we_write ? GENERIC_READ : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
  return Handle(CreateFileA(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
}

/// When its last handle closes, however this program ends, the system kills all that is in it.
Handle make_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

/// Names all that a child inherits, or it would hold the pipes that other threads are making.
class Inheritance {
public:
  explicit Inheritance(const std::array<Handle, 3>& streams) {
    for (const Handle& stream : streams) {
      if (stream) handles_.push_back(stream.get());
    }
    SIZE_T size_bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size_bytes);
    storage_.resize(size_bytes);
    InitializeProcThreadAttributeList(list(), 1, 0, &size_bytes);
    UpdateProcThreadAttribute(list(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles_.data(),
                              handles_.size() * sizeof(HANDLE), nullptr, nullptr);
  }
  ~Inheritance() { DeleteProcThreadAttributeList(list()); }
  Inheritance(const Inheritance&) = delete;
  Inheritance& operator=(const Inheritance&) = delete;

  LPPROC_THREAD_ATTRIBUTE_LIST list() {
    return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data());
  }
  [[nodiscard]] bool is_empty() const { return handles_.empty(); }

private:
  std::vector<HANDLE> handles_;
  std::vector<std::byte> storage_;
};

class WindowsProcess final : public os::Process {
public:
  ~WindowsProcess() override {
    if (!process_) return;
    kill();
    // Until it has gone, its files cannot be removed.
    WaitForSingleObject(process_.get(), INFINITE);
  }

  /// Returns the system's error, or 0.
  DWORD start(const os::Start& start) {
    const std::array<Handle, 3> streams = open_streams(start);
    Inheritance inheritance(streams);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = streams[0].get(),
                                           .hStdOutput = streams[1].get(),
                                           .hStdError = streams[2].get()},
                           .lpAttributeList = inheritance.list()};
    if (start.is_interactive) std::fflush(nullptr);
    has_group_ = !start.is_interactive;
    // Suspended, so that it starts nothing before it is in the job.
    DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    if (has_group_) flags |= CREATE_NEW_PROCESS_GROUP;
    if (has_group_ && GetConsoleCP() == 0) flags |= CREATE_NO_WINDOW;
    const std::wstring folder = widened(start.working_folder);
    PROCESS_INFORMATION child{};
    if (CreateProcessW(widened(start.program).c_str(), command_line(start.words).data(), nullptr,
                       nullptr, inheritance.is_empty() ? FALSE : TRUE, flags,
                       environment_block(start.environment).data(),
                       folder.empty() ? nullptr : folder.c_str(), &startup.StartupInfo,
                       &child) == 0) {
      return GetLastError();
    }
    process_ = Handle(child.hProcess);
    AssignProcessToJobObject(job_.get(), child.hProcess);
    ResumeThread(Handle(child.hThread).get());
    return 0;
  }

  bool exchange(std::string& input, ChildExit& result, int timeout_ms) override {
    if (!move_bytes(input, result)) {
      wait_for_streams(!input.empty(), timeout_ms);
      move_bytes(input, result);
    }
    if (WaitForSingleObject(process_.get(), 0) != WAIT_OBJECT_0) return true;
    DWORD code = 0;
    GetExitCodeProcess(process_.get(), &code);
    // The codes of exceptions start here.
    (code >= 0x8000'0000U && code != 0xFFFF'FFFFU ? result.signal : result.status) =
        static_cast<int>(code);
    // What it started may still hold the pipes, so their end is not waited for.
    kill();
    input.clear();
    while (move_bytes(input, result)) {
    }
    return false;
  }

  void close_input() override { input_.reset(); }
  void ask_to_stop() override {
    if (has_group_) GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, GetProcessId(process_.get()));
  }
  void kill() override {
    TerminateJobObject(job_.get(), STATUS_CONTROL_C_EXIT);
    TerminateProcess(process_.get(), STATUS_CONTROL_C_EXIT);
  }

private:
  std::array<Handle, 3> open_streams(const os::Start& start) {
    const auto own = [](DWORD stream) { return inheritable_copy(GetStdHandle(stream)); };
    std::array<Handle, 3> streams;
    streams[0] = start.is_interactive ? own(STD_INPUT_HANDLE) : open_pipe(input_, true);
    streams[1] = start.catches_output ? open_pipe(output_, false) : own(STD_OUTPUT_HANDLE);
    if (start.mixes_errors) {
      streams[2] = inheritable_copy(streams[1].get());
    } else {
      streams[2] = start.is_interactive ? own(STD_ERROR_HANDLE) : open_pipe(errors_, false);
    }
    return streams;
  }

  /// True if it read something, or sent the last of the input.
  bool move_bytes(std::string& input, ChildExit& result) {
    const bool had_input = !input.empty();
    input_ ? input_->write_some(input) : input.clear();
    const bool read_output = output_ && output_->read_some(result.output);
    const bool read_errors = errors_ && errors_->read_some(result.errors);
    return read_output || read_errors || (had_input && input.empty());
  }

  void wait_for_streams(bool has_input, int timeout_ms) {
    std::vector<HANDLE> events = {process_.get()};
    if (has_input && input_) events.push_back(input_->write_event());
    if (output_ && !output_->has_ended()) events.push_back(output_->read_event());
    if (errors_ && !errors_->has_ended()) events.push_back(errors_->read_event());
    WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                           static_cast<DWORD>(timeout_ms));
  }

  Handle job_ = make_job();
  Handle process_;
  bool has_group_ = false;
  std::optional<host::Pipe> input_;
  std::optional<host::Pipe> output_;
  std::optional<host::Pipe> errors_;
};

/// Never a batch file: cmd.exe would read its arguments as commands.
std::optional<std::string> as_program(std::string path) {
  const std::wstring ending = native_path(path).extension().wstring();
  if (_wcsicmp(ending.c_str(), L".exe") != 0) path += host::program_suffix;
  if (real_file_system().info(path).kind != FileKind::file) return std::nullopt;
  return host::absolute_path(path);
}

}  // namespace

tl::expected<std::unique_ptr<os::Process>, std::string> os::start(const Start& start) {
  auto process = std::make_unique<WindowsProcess>();
  const auto error = static_cast<int>(process->start(start));
  if (error != 0) return tl::unexpected(std::system_category().message(error));
  return process;
}

bool os::start_apart(const std::string& program, const std::vector<std::string>& words) {
  STARTUPINFOW startup{.cb = sizeof startup};
  PROCESS_INFORMATION child{};
  // A job that this program is in may forbid leaving it.
  for (const DWORD flags : {DETACHED_PROCESS | CREATE_BREAKAWAY_FROM_JOB, DETACHED_PROCESS}) {
    if (CreateProcessW(widened(program).c_str(), command_line(words).data(), nullptr, nullptr,
                       FALSE, flags, nullptr, nullptr, &startup, &child) != 0) {
      CloseHandle(child.hThread);
      return CloseHandle(child.hProcess) != 0;
    }
  }
  return false;
}

std::vector<std::string> os::environment() {
  std::vector<std::string> variables;
  wchar_t* const block = GetEnvironmentStringsW();
  for (const wchar_t* entry = block; *entry != 0; entry += std::wcslen(entry) + 1) {
    std::string variable = windows::narrowed(entry);
    // Names are of either case here, and the portable code compares them as they are.
    for (char& letter : std::span(variable).first(variable.find('=', 1))) {
      if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    variables.push_back(std::move(variable));
  }
  FreeEnvironmentStringsW(block);
  return variables;
}

std::string os::signal_name(int signal) {
  switch (static_cast<DWORD>(signal)) {
    case STATUS_ACCESS_VIOLATION:
      return "Access violation";
    case STATUS_STACK_OVERFLOW:
      return "Stack overflow";
    case STATUS_ILLEGAL_INSTRUCTION:
      return "Illegal instruction";
    case STATUS_DLL_NOT_FOUND:
      return "A DLL is missing";
    case STATUS_CONTROL_C_EXIT:
      return "Killed";
    default:
      return "Exception 0x" + to_hex(static_cast<DWORD>(signal)).substr(8);
  }
}

std::intptr_t os::open_lock(const std::string& path) {
  return reinterpret_cast<std::intptr_t>(
      CreateFileW(widened(path).c_str(), GENERIC_READ | GENERIC_WRITE,
                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                  FILE_ATTRIBUTE_NORMAL, nullptr));
}

bool os::try_lock(std::intptr_t file) {
  // Far past its end, as a locked byte cannot be read.
  OVERLAPPED where{};
  where.OffsetHigh = 1;
  return LockFileEx(reinterpret_cast<HANDLE>(file),
                    LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &where) != 0 ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

void os::close_lock(std::intptr_t file) {
  if (file == -1) return;
  // Closing alone lets go only when the system gets round to it.
  UnlockFile(reinterpret_cast<HANDLE>(file), 0, 1, 1, 0);
  CloseHandle(reinterpret_cast<HANDLE>(file));
}

std::optional<std::string> find_program(std::string_view name) {
  if (name.find_first_of("/\\") != std::string_view::npos) return as_program(std::string(name));
  const std::string variable = host::variable("PATH");
  for (std::string_view folders = variable; !folders.empty();) {
    const std::string_view folder = folders.substr(0, folders.find(';'));
    folders.remove_prefix(std::min(folders.size(), folder.size() + 1));
    if (folder.empty()) continue;
    if (auto found = as_program(concat({folder, "/", name}))) return found;
  }
  return std::nullopt;
}

void catch_interrupts() {
  SetConsoleCtrlHandler(
      [](DWORD event) -> BOOL {
        interrupted = true;
        return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? TRUE : FALSE;
      },
      TRUE);
}

bool was_interrupted() { return interrupted; }

}  // namespace tw

#endif
