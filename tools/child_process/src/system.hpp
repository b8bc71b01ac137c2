#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <tickwork/child_process/child_process.hpp>

// All that this module asks of the operating system. A port writes these, and the three functions
// at the end of child_process.hpp.

namespace tw::os {

struct Start {
  std::string program;  ///< A full path.
  std::vector<std::string> words;
  std::vector<std::string> environment;
  std::string working_folder;
  bool is_interactive = false;
  bool catches_output = true;
  bool mixes_errors = false;
};

/// A started program, with all that it starts in turn. Destroying it kills what is left of them.
class Process {
public:
  virtual ~Process() = default;

  /// Sends what it can from the front of `input`, and appends what has been printed. Waits for up
  /// to `timeout_ms` if there is nothing to do. False once the program has ended and all is read.
  virtual bool exchange(std::string& input, ChildExit& result, int timeout_ms) = 0;
  virtual void close_input() = 0;
  virtual void ask_to_stop() = 0;
  virtual void kill() = 0;
};

/// The error is the system's own words.
[[nodiscard]] tl::expected<std::unique_ptr<Process>, std::string> start(const Start& start);
[[nodiscard]] bool start_apart(const std::string& program, const std::vector<std::string>& words);
/// Each "NAME=value".
[[nodiscard]] std::vector<std::string> environment();
[[nodiscard]] std::string signal_name(int signal);

[[nodiscard]] std::intptr_t open_lock(const std::string& path);
[[nodiscard]] bool try_lock(std::intptr_t file);
void close_lock(std::intptr_t file);

}  // namespace tw::os
