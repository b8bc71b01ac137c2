#ifndef _WIN32

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tickwork/core/text.hpp>

#include "system.hpp"
#include "warden_posix.hpp"

namespace tw {
namespace {

std::atomic<pid_t> interactive_child = 0;
std::atomic<bool> interrupted = false;

void on_interrupt(int signal, siginfo_t* info, void* /*context*/) {
  interrupted = true;
  // A terminal signals the child itself, and a second signal would tell it not to tidy up.
  const pid_t child = interactive_child;
  if (child > 0 && info->si_code != SI_KERNEL) ::kill(child, signal);
}

class Descriptor {
public:
  Descriptor() = default;
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ != -1; }
  void reset(int number = -1) {
    if (is_open()) ::close(number_);
    number_ = number;
  }

private:
  int number_ = -1;
};

/// Our end never blocks.
bool open_pipe(Descriptor& ours, Descriptor& theirs, bool we_write) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return false;
  ours.reset(ends[we_write ? 1 : 0]);
  theirs.reset(ends[we_write ? 0 : 1]);
  return ::fcntl(ours.get(), F_SETFL, O_NONBLOCK) == 0;
}

/// True if it read something.
bool read_some(Descriptor& pipe, std::string& text) {
  if (!pipe.is_open()) return false;
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(pipe.get(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) pipe.reset();
  return count > 0;
}

/// A reader that has gone must not kill this program with SIGPIPE.
void write_some(Descriptor& pipe, std::string& text) {
  if (!pipe.is_open()) text.clear();
  if (text.empty()) return;
  sigset_t broken;
  sigset_t before;
  ::sigemptyset(&broken);
  ::sigaddset(&broken, SIGPIPE);
  ::pthread_sigmask(SIG_BLOCK, &broken, &before);
  const ssize_t count = ::write(pipe.get(), text.data(), text.size());
  if (count > 0) text.erase(0, static_cast<std::size_t>(count));
  if (count < 0 && errno == EPIPE) {
    const timespec at_once{};
    ::sigtimedwait(&broken, nullptr, &at_once);
    pipe.reset();
  }
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Made ready beforehand, since the child shares our memory and may only make system calls.
struct Birth {
  const os::Start& start;
  std::vector<char*> words;
  std::vector<char*> environment;
  int warden = -1;
  std::array<Descriptor, 3> streams;
  volatile int error = 0;
};

[[noreturn]] void become_child(Birth& birth) {
  const bool has_group = !birth.start.is_interactive;
  if (has_group) ::setpgid(0, 0);
  // From the child, so that there is no moment at which it runs unknown to the warden.
  os::tell_warden(birth.warden, has_group ? -::getpid() : ::getpid(), true);
  for (int stream = 0; stream < 3; ++stream) {
    if (birth.streams[stream].is_open()) ::dup2(birth.streams[stream].get(), stream);
  }
  if (birth.start.mixes_errors) ::dup2(STDOUT_FILENO, STDERR_FILENO);
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) ::signal(signal, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  const std::string& folder = birth.start.working_folder;
  if (folder.empty() || ::chdir(folder.c_str()) == 0) {
    ::execve(birth.start.program.c_str(), birth.words.data(), birth.environment.data());
  }
  birth.error = errno;
  ::_exit(127);
}

/// Unlike fork, vfork costs the same however much memory this program holds.
[[gnu::noinline]] pid_t give_birth(Birth& birth) {
  sigset_t all;
  sigset_t before;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  // NOLINTNEXTLINE(bugprone-unsafe-functions): posix_spawn cannot tie a child to its parent.
  const pid_t child = ::vfork();
  if (child == 0) become_child(birth);
  if (child < 0) birth.error = errno;
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return child;
}

class PosixProcess final : public os::Process {
public:
  ~PosixProcess() override {
    if (child_ <= 0) return;
    // Until it is reaped its number cannot be reused, so these reach no stranger.
    ::kill(target_, SIGKILL);
    pid_t expected = child_;
    interactive_child.compare_exchange_strong(expected, 0);
    os::tell_warden(warden_, target_, false);
    while (::waitpid(child_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  /// Returns `errno`, or 0.
  int start(const os::Start& start) {
    warden_ = os::warden_socket();
    Birth birth{start, pointers_to(start.words), pointers_to(start.environment), warden_};
    const bool catches_errors = !start.is_interactive && !start.mixes_errors;
    if (warden_ == -1 || (!start.is_interactive && !open_pipe(input_, birth.streams[0], true)) ||
        (start.catches_output && !open_pipe(output_, birth.streams[1], false)) ||
        (catches_errors && !open_pipe(errors_, birth.streams[2], false))) {
      return errno;
    }
    if (start.is_interactive) std::fflush(nullptr);
    child_ = give_birth(birth);
    target_ = start.is_interactive ? child_ : -child_;
    if (start.is_interactive && child_ > 0) {
      interactive_child = child_;
      if (interrupted) ::kill(child_, SIGINT);
    }
    return birth.error;
  }

  bool exchange(std::string& input, ChildExit& result, int timeout_ms) override {
    wait_for_streams(!input.empty(), timeout_ms);
    write_some(input_, input);
    read_some(output_, result.output);
    read_some(errors_, result.errors);
    siginfo_t end{};
    const int waited =
        ::waitid(P_PID, static_cast<id_t>(child_), &end, WEXITED | WNOHANG | WNOWAIT);
    if (waited == 0 && end.si_pid == 0) return true;
    (end.si_code == CLD_EXITED ? result.status : result.signal) = end.si_status;
    // What it started may still hold the pipes, so their end is not waited for.
    kill();
    while (read_some(output_, result.output) || read_some(errors_, result.errors)) {
    }
    return false;
  }

  void close_input() override { input_.reset(); }
  void ask_to_stop() override { ::kill(target_, SIGTERM); }
  void kill() override { ::kill(target_, SIGKILL); }

private:
  void wait_for_streams(bool has_input, int timeout_ms) {
    std::array<pollfd, 3> streams = {pollfd{has_input ? input_.get() : -1, POLLOUT, 0},
                                     pollfd{output_.get(), POLLIN, 0},
                                     pollfd{errors_.get(), POLLIN, 0}};
    long wait_us = timeout_ms * 1000L;
    if (!output_.is_open() && !errors_.is_open()) {
      // Nothing will announce its end, which most likely comes just after its streams close.
      patience_us_ = std::min(patience_us_ * 2, 1'000'000L);
      wait_us = std::min(wait_us, patience_us_);
    }
    const timespec wait{wait_us / 1'000'000, wait_us % 1'000'000 * 1000};
    ::ppoll(streams.data(), streams.size(), &wait, nullptr);
  }

  pid_t child_ = 0;
  pid_t target_ = 0;
  int warden_ = -1;
  long patience_us_ = 25;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
};

std::optional<std::string> as_program(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  if (::access(path.c_str(), X_OK) != 0) return std::nullopt;
  if (path.starts_with('/')) return path;
  std::array<char, 4096> here{};
  if (::getcwd(here.data(), here.size()) == nullptr) return std::nullopt;
  return concat({std::string_view(here.data()), "/", path});
}

}  // namespace

tl::expected<std::unique_ptr<os::Process>, std::string> os::start(const Start& start) {
  auto process = std::make_unique<PosixProcess>();
  const int error = process->start(start);
  if (error != 0) return tl::unexpected(std::generic_category().message(error));
  return process;
}

bool os::start_apart(const std::string& program, const std::vector<std::string>& words) {
  std::vector<std::string> command = {"setsid", "--fork", program};
  command.insert(command.end(), words.begin() + 1, words.end());
  const Result<ChildExit> exit = run_child({.command = command, .is_interactive = true});
  return exit && exit->succeeded();
}

std::vector<std::string> os::environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    variables.emplace_back(*variable);
  }
  return variables;
}

std::string os::signal_name(int signal) { return ::strsignal(signal); }

std::intptr_t os::open_lock(const std::string& path) {
  return ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
}

bool os::try_lock(std::intptr_t file) {
  return ::flock(static_cast<int>(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void os::close_lock(std::intptr_t file) {
  if (file != -1) ::close(static_cast<int>(file));
}

std::optional<std::string> find_program(std::string_view name) {
  if (name.find('/') != std::string_view::npos) return as_program(std::string(name));
  const char* const variable = std::getenv("PATH");
  std::string_view folders = variable != nullptr ? variable : "/usr/bin:/bin";
  while (!folders.empty()) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    folders.remove_prefix(std::min(folders.size(), folder.size() + 1));
    if (folder.empty()) continue;
    if (auto found = as_program(concat({folder, "/", name}))) return found;
  }
  return std::nullopt;
}

void catch_interrupts() {
  struct sigaction action{};
  action.sa_sigaction = on_interrupt;
  action.sa_flags = SA_SIGINFO;
  for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
}

bool was_interrupted() { return interrupted; }

}  // namespace tw

#endif
