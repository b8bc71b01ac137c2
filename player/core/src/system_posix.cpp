#ifndef _WIN32

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>

#include "system.hpp"

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define TW_PADDED_STATICS
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define TW_PADDED_STATICS
#endif

#if TICKWORK_DEVELOPMENT && defined(__linux__) && !defined(TW_PADDED_STATICS)
#define TW_LISTED_STATICS
// The linker defines these.
extern "C" std::byte __executable_start[];
extern "C" std::byte __data_start[];
extern "C" std::byte _end[];
#endif

namespace tw {
namespace {

Diagnostic cannot_start(std::string_view program, int error) {
  return {.code = "player.cannot_start",
          .message = concat({"cannot start it: ", std::strerror(error)}),
          .place = {.file = std::string(program)}};
}

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer{};
  for (;;) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) break;
  }
  close(descriptor);
  return text;
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

[[noreturn]] void work_and_exit(const std::function<std::string()>& work, bool quiet,
                                int output) noexcept {
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  if (const int nowhere = quiet ? open("/dev/null", O_WRONLY) : -1; nowhere >= 0) {
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
  }
  const std::string text = work();
  std::FILE* pipe = fdopen(output, "w");
  const bool sent =
      pipe != nullptr && std::fwrite(text.data(), 1, text.size(), pipe) == text.size();
  _exit(sent && std::fflush(nullptr) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

std::vector<std::string> program_arguments(int argc, char** argv) {
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

bool has_display() {
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEO_DRIVER"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return true;
  }
  return false;
}

bool hold_lock(const std::string& path) {
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  return file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

int process_number() { return getpid(); }

std::string program_path() {
  std::string path(4096, '\0');
  const ssize_t size = readlink("/proc/self/exe", path.data(), path.size());
  path.resize(size > 0 ? static_cast<std::size_t>(size) : 0);
  return path;
}

std::vector<GameplayStatic> gameplay_statics() {
#ifdef TW_LISTED_STATICS
  const Result<std::string> listing =
      real_file_system().read(program_path() + ".statics", std::size_t{16} << 20U);
  if (listing) return parse_statics(*listing, __executable_start, {__data_start, _end});
#endif
  return {};
}

Result<std::string> output_of(std::span<const std::string> command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return failure(cannot_start(command.front(), errno));
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::string output = read_to_end(ends[0]);
  if (error != 0) return failure(cannot_start(command.front(), error));
  wait_for(child);
  return output;
}

Result<IsolatedOutcome> run_isolated(const std::function<std::string()>& work, bool quiet) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return failure(cannot_start("the player", errno));
  std::fflush(nullptr);
  const pid_t child = fork();
  const int error = errno;
  if (child == 0) work_and_exit(work, quiet, ends[1]);
  close(ends[1]);
  IsolatedOutcome outcome{.output = read_to_end(ends[0])};
  if (child < 0) return failure(cannot_start("the player", error));
  const int status = wait_for(child);
  if (WIFSIGNALED(status)) {
    outcome.crash = strsignal(WTERMSIG(status));
  } else if (WEXITSTATUS(status) != EXIT_SUCCESS) {
    outcome.crash = concat({"exit status ", WEXITSTATUS(status)});
  }
  return outcome;
}

}  // namespace tw

#endif
