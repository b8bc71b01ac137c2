#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>

#include "system.hpp"

namespace tw {
namespace {

using Clock = std::chrono::steady_clock;

/// How soon a cancellation is noticed.
constexpr int glance_ms = 25;

std::string_view variable_name(std::string_view variable) {
  return variable.substr(0, variable.find('='));
}

std::vector<std::string> environment_for(const ChildOptions& options) {
  constexpr auto kept =
      std::to_array<std::string_view>({"PATH", "HOME", "TMPDIR", "XDG_CACHE_HOME", "SYSTEMROOT",
                                       "USERPROFILE", "TMP", "TEMP", "APPDATA", "LOCALAPPDATA"});
  std::vector<std::string> variables = os::environment();
  if (!options.inherits_environment && !options.is_interactive) {
    std::erase_if(variables, [&](const std::string& variable) {
      return std::ranges::find(kept, variable_name(variable)) == kept.end();
    });
    // Keeps a tool's messages in the words that we parse.
    variables.emplace_back("LC_ALL=C");
  }
  for (const std::string& added : options.environment) {
    std::erase_if(variables, [&](const std::string& variable) {
      return variable_name(variable) == variable_name(added);
    });
    variables.push_back(added);
  }
  return variables;
}

tl::unexpected<Diagnostic> cannot_start(std::string_view program, std::string_view cause) {
  return failure(
      {.code = "tool.cannot_start",
       .message = concat({"cannot start '", program, "': ", cause}),
       .remedy = "Check that it is installed. 'tickwork doctor' lists what is missing."});
}

}  // namespace

class Child::Running {
public:
  Running(ChildOptions options, std::unique_ptr<os::Process> process)
      : options_(std::move(options)), process_(std::move(process)) {}

  void send(std::string_view bytes) { options_.input += bytes; }
  [[nodiscard]] bool has_ended() const { return process_ == nullptr; }

  std::optional<std::string> read_line(int timeout_ms) {
    const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(timeout_ms);
    for (bool is_late = false;; is_late = timeout_ms >= 0 && Clock::now() >= deadline) {
      if (std::optional<std::string> line = take_line()) return line;
      if (has_ended() || is_late) return std::nullopt;
      advance(timeout_ms < 0 ? glance_ms : std::min(timeout_ms, glance_ms));
    }
  }

  ChildExit finish() {
    is_input_complete_ = true;
    if (options_.on_line) {
      while (const std::optional<std::string> line = read_line(-1)) options_.on_line(*line);
    }
    while (!has_ended()) advance(glance_ms);
    result_.output.erase(0, std::exchange(taken_bytes_, 0));
    searched_bytes_ = 0;
    return std::move(result_);
  }

  void cancel() {
    if (has_ended() || result_.was_cancelled) return;
    result_.was_cancelled = true;
    kill_time_ = Clock::now() + std::chrono::milliseconds(options_.grace_ms);
    process_->ask_to_stop();
  }

  void abandon() {
    cancel();
    while (!has_ended()) advance(glance_ms);
  }

private:
  std::optional<std::string> take_line() {
    std::string& text = result_.output;
    std::size_t end = text.find('\n', searched_bytes_);
    if (end == std::string::npos && has_ended() && taken_bytes_ < text.size()) end = text.size();
    if (end == std::string::npos) {
      text.erase(0, std::exchange(taken_bytes_, 0));
      searched_bytes_ = text.size();
      return std::nullopt;
    }
    std::string line = text.substr(taken_bytes_, end - taken_bytes_);
    taken_bytes_ = searched_bytes_ = std::min(end + 1, text.size());
    return line;
  }

  void advance(int timeout_ms) {
    if (options_.cancel.stop_requested() || (was_interrupted() && !options_.is_interactive)) {
      cancel();
    }
    if (result_.was_cancelled && Clock::now() >= kill_time_) process_->kill();
    if (is_input_complete_ && options_.input.empty()) process_->close_input();
    if (!process_->exchange(options_.input, result_, timeout_ms)) process_.reset();
  }

  ChildOptions options_;
  std::unique_ptr<os::Process> process_;
  ChildExit result_;
  std::size_t taken_bytes_ = 0;
  std::size_t searched_bytes_ = 0;
  bool is_input_complete_ = false;
  Clock::time_point kill_time_;
};

Result<Child> Child::start(ChildOptions options) {
  const std::string name = options.command.empty() ? "" : options.command.front();
  const std::optional<std::string> program = find_program(name);
  if (!program) return cannot_start(name, "there is no such program");
  auto process = os::start({.program = *program,
                            .words = options.command,
                            .environment = environment_for(options),
                            .working_folder = options.working_folder,
                            .is_interactive = options.is_interactive,
                            .catches_output = !options.is_interactive || options.on_line != nullptr,
                            .mixes_errors = options.catch_errors});
  if (!process) return cannot_start(name, process.error());
  return Child(std::make_unique<Running>(std::move(options), std::move(*process)));
}

Child::Child(std::unique_ptr<Running> running) : running_(std::move(running)) {}
Child::Child(Child&& other) noexcept = default;

Child& Child::operator=(Child&& other) noexcept {
  running_.swap(other.running_);
  return *this;
}

Child::~Child() {
  if (running_) running_->abandon();
}

void Child::send(std::string_view bytes) { running_->send(bytes); }
std::optional<std::string> Child::read_line(int timeout_ms) {
  return running_->read_line(timeout_ms);
}
bool Child::has_ended() const { return running_->has_ended(); }
ChildExit Child::finish() { return running_->finish(); }

ChildExit Child::stop() {
  running_->cancel();
  return running_->finish();
}

Result<ChildExit> run_child(const ChildOptions& options) {
  if (options.cancel.stop_requested()) return ChildExit{.was_cancelled = true};
  Result<Child> child = Child::start(options);
  if (!child) return failure(child.error());
  return child->finish();
}

Result<> start_apart(const std::vector<std::string>& command) {
  const std::optional<std::string> program = find_program(command.at(0));
  if (!program) return cannot_start(command[0], "there is no such program");
  if (!os::start_apart(*program, command)) return cannot_start(command[0], "the system refused");
  return {};
}

std::string describe(const ChildExit& exit) {
  if (exit.was_cancelled) return "was cancelled";
  if (exit.signal != 0) return "crashed: " + os::signal_name(exit.signal);
  return concat({"ended with status ", exit.status});
}

}  // namespace tw
