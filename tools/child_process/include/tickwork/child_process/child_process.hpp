#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>

// Other programs, started with no shell. None outlives this one, even if this one is killed, and
// nor does anything that they start. Several threads may each run their own.

namespace tw {

struct ChildOptions {
  /// The program and its arguments. A bare name is looked for on PATH. A relative path starts at
  /// this program's folder, not at `working_folder`.
  std::vector<std::string> command;
  std::string working_folder;  ///< Empty for this program's own.
  /// Each "NAME=value". Beside these it gets only LC_ALL=C, PATH, and those that name the folders
  /// of the user and the system.
  std::vector<std::string> environment;
  bool inherits_environment = false;  ///< Gives it all of this program's variables instead.
  std::string input;                  ///< Its standard input.
  /// Receives standard output a line at a time, without the break, which is then not kept.
  std::function<void(std::string_view line)> on_line;
  bool catch_errors = false;  ///< Mixes standard error into standard output.
  /// For a game or a debugger. It shares this program's terminal, environment, Ctrl+C and streams,
  /// apart from what `on_line` takes, and has no process group of its own.
  bool is_interactive = false;
  /// Asks its process group to stop, and kills what is left after `grace_ms`. So does Ctrl+C.
  std::stop_token cancel;
  int grace_ms = 1000;
};

struct ChildExit {
  int status = 0;
  int signal = 0;  ///< The one that killed it, or 0. On Windows, the code of an exception.
  bool was_cancelled = false;
  std::string output;  ///< All of its standard output that no one took as lines.
  std::string errors;  ///< All of its standard error.

  [[nodiscard]] bool succeeded() const { return status == 0 && signal == 0 && !was_cancelled; }
};

/// "ended with status 3", "crashed: Segmentation fault", "was cancelled".
[[nodiscard]] std::string describe(const ChildExit& exit);

/// Runs a program to its end, and fails only if it cannot start.
[[nodiscard]] Result<ChildExit> run_child(const ChildOptions& options);

/// The exception: a program of the user's, such as a text editor, that may outlive this one.
[[nodiscard]] Result<> start_apart(const std::vector<std::string>& command);

/// A program to hold a conversation with. Use it from one thread at a time. Destroying it stops it.
class Child {
public:
  [[nodiscard]] static Result<Child> start(ChildOptions options);
  Child(Child&& other) noexcept;
  Child& operator=(Child&& other) noexcept;
  ~Child();

  /// Queues bytes for its standard input. They go out while the calls below wait.
  void send(std::string_view bytes);
  /// The next line of its output. Nothing once it has ended, or after `timeout_ms` if that is set.
  [[nodiscard]] std::optional<std::string> read_line(int timeout_ms = -1);
  [[nodiscard]] bool has_ended() const;
  /// Closes its standard input, and waits for its end.
  [[nodiscard]] ChildExit finish();
  /// Cancels it, and waits for its end.
  ChildExit stop();

private:
  class Running;
  explicit Child(std::unique_ptr<Running> running);

  std::unique_ptr<Running> running_;
};

/// The full path of a program on PATH, or of one that is named by a path.
[[nodiscard]] std::optional<std::string> find_program(std::string_view name);

/// From now on Ctrl+C and SIGTERM do not end this program. They reach an interactive child, which
/// can then tidy up, cancel all others, and make `was_interrupted` true.
void catch_interrupts();
[[nodiscard]] bool was_interrupted();

}  // namespace tw
