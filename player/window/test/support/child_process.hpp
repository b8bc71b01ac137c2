#pragma once

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tw {

/// Patient, because the machine may be busy. It waits only as long as it must.
template <class Condition>
bool eventually(Condition holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

/// A program whose output goes to `stem`.out and `stem`.err. It is ended if it outlives this.
class ChildProcess {
public:
  ChildProcess(std::vector<std::string> command, std::string stem) : stem_(std::move(stem)) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    constexpr int replace = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(&files, 1, (stem_ + ".out").c_str(), replace, 0644);
    posix_spawn_file_actions_addopen(&files, 2, (stem_ + ".err").c_str(), replace, 0644);
    if (posix_spawnp(&id_, arguments[0], &files, nullptr, arguments.data(), environ) != 0) {
      status_ = not_found;
    }
    posix_spawn_file_actions_destroy(&files);
  }
  ~ChildProcess() {
    if (!running()) return;
    kill(id_, SIGTERM);
    if (!eventually([&] { return !running(); })) kill(id_, SIGKILL);
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  static constexpr int not_found = 127;

  bool running() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
  }
  /// The exit status, or -1 if it will not end.
  int wait() {
    eventually([&] { return !running(); });
    return status_.value_or(-1);
  }
  [[nodiscard]] std::string output() const { return read(".out"); }
  [[nodiscard]] std::string errors() const { return read(".err"); }

private:
  [[nodiscard]] std::string read(const char* extension) const {
    return (std::ostringstream() << std::ifstream(stem_ + extension).rdbuf()).str();
  }

  std::string stem_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace tw
