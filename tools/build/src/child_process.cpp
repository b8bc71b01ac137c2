#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tickwork/build/child_process.hpp>
#include <tickwork/core/text.hpp>

namespace tw {
namespace {

std::atomic<pid_t> running_child = 0;
std::atomic<bool> interrupted = false;

void on_interrupt(int signal, siginfo_t* info, void* /*context*/) {
  interrupted = true;
  // A terminal signals the child itself, and a second signal would tell it not to tidy up.
  const pid_t child = running_child;
  if (child > 0 && info->si_code != SI_KERNEL) ::kill(child, signal);
}

class Pipe {
public:
  Pipe() : is_open_(::pipe2(ends_.data(), O_CLOEXEC) == 0) {}
  ~Pipe() {
    close_writing_end();
    if (is_open_) ::close(ends_[0]);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  [[nodiscard]] bool is_open() const { return is_open_; }
  [[nodiscard]] int writing_end() const { return ends_[1]; }
  void close_writing_end() {
    if (ends_[1] != -1) ::close(ends_[1]);
    ends_[1] = -1;
  }
  /// 0 at the end.
  std::size_t read(void* buffer, std::size_t size_bytes) {
    ssize_t count = 0;
    while ((count = ::read(ends_[0], buffer, size_bytes)) < 0 && errno == EINTR) {
    }
    return count > 0 ? static_cast<std::size_t>(count) : 0;
  }

private:
  std::array<int, 2> ends_{-1, -1};
  bool is_open_;
};

/// If the program cannot be started, `errno` goes down the pipe `start_error`.
[[noreturn]] void become_child(ChildOptions options, int output, int start_error) {
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (options.on_line) ::dup2(output, STDOUT_FILENO);
  if (options.on_line && options.catch_errors) ::dup2(output, STDERR_FILENO);
  for (std::string& variable : options.environment) ::putenv(variable.data());
  std::vector<char*> words;
  words.reserve(options.command.size() + 1);
  for (std::string& word : options.command) words.push_back(word.data());
  words.push_back(nullptr);
  ::execvp(options.command.front().c_str(), words.data());
  const int error = errno;
  [[maybe_unused]] const ssize_t written = ::write(start_error, &error, sizeof error);
  ::_exit(127);
}

void read_lines(Pipe& pipe, const std::function<void(std::string_view)>& on_line) {
  std::string line;
  std::array<char, 16384> buffer{};
  while (const std::size_t count = pipe.read(buffer.data(), buffer.size())) {
    for (const char letter : std::string_view(buffer.data(), count)) {
      if (letter != '\n') {
        line += letter;
        continue;
      }
      on_line(line);
      line.clear();
    }
  }
  if (!line.empty()) on_line(line);
}

tl::unexpected<Diagnostic> cannot_start(const std::string& program, int error) {
  return failure(
      {.code = "tool.cannot_start",
       .message =
           concat({"cannot start '", program, "': ", std::generic_category().message(error)}),
       .remedy = "Check that it is installed. 'tickwork doctor' lists what is missing."});
}

}  // namespace

Result<ChildExit> run_child(const ChildOptions& options) {
  Pipe output;
  Pipe start_error;
  std::fflush(nullptr);
  const pid_t child = output.is_open() && start_error.is_open() ? ::fork() : -1;
  if (child < 0) return cannot_start(options.command.front(), errno);
  if (child == 0) become_child(options, output.writing_end(), start_error.writing_end());

  output.close_writing_end();
  start_error.close_writing_end();
  int error = 0;
  start_error.read(&error, sizeof error);
  running_child = child;
  if (interrupted) ::kill(child, SIGINT);
  if (options.on_line) read_lines(output, options.on_line);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  running_child = 0;
  if (error != 0) return cannot_start(options.command.front(), error);
  if (WIFSIGNALED(status)) return ChildExit{.signal = WTERMSIG(status)};
  return ChildExit{.status = WEXITSTATUS(status)};
}

void catch_interrupts() {
  struct sigaction action{};
  action.sa_sigaction = on_interrupt;
  action.sa_flags = SA_SIGINFO;
  for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
}

bool was_interrupted() { return interrupted; }

}  // namespace tw
