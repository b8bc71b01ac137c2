#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>

namespace tw {

struct ChildOptions {
  /// The program and its arguments. No shell reads them. A bare name is looked for on PATH.
  std::vector<std::string> command;
  /// Each "NAME=value", on top of this program's own.
  std::vector<std::string> environment;
  /// Receives standard output a line at a time, without the break. If null, output is not caught.
  std::function<void(std::string_view line)> on_line;
  /// Sends standard error to `on_line` too.
  bool catch_errors = false;
};

struct ChildExit {
  int status = 0;
  int signal = 0;  ///< The one that killed it, or 0.

  [[nodiscard]] bool succeeded() const { return status == 0 && signal == 0; }
};

/// Runs a program to its end, and fails only if it cannot start. If this program is killed first,
/// the child is told to stop. Use it from one thread.
[[nodiscard]] Result<ChildExit> run_child(const ChildOptions& options);

/// From now on Ctrl+C and SIGTERM do not end this program. They reach the running child, which can
/// then tidy up, and make `was_interrupted` true.
void catch_interrupts();
[[nodiscard]] bool was_interrupted();

}  // namespace tw
