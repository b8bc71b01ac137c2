#include "game.hpp"

#include <cstring>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/project/project.hpp>

namespace tw::cli {
namespace {

/// Empty for no debugger. One stops where a fault is thrown, before a tick turns it into an error.
std::vector<std::string> debugger_words(const Arguments& arguments) {
  if (!arguments.has("--debug") && !arguments.has("--debugger")) return {};
  const std::string debugger = arguments.value("--debugger").value_or("gdb");
  if (file_name(debugger).find("lldb") != std::string::npos) {
    return {debugger, "-o", "break set -E c++", "-o", "run", "--"};
  }
  return {debugger, "-q", "-ex", "catch throw", "-ex", "run", "--args"};
}

std::vector<std::string> command_line(const Launch& game, const Arguments& arguments, bool json) {
  std::vector<std::string> words = debugger_words(arguments);
  words.push_back(game.executable);
  words.push_back("--project=" + game.project);
  if (json) words.emplace_back("--json");
  words.insert(words.end(), game.flags.begin(), game.flags.end());
  for (std::string& flag : arguments.player_flags()) words.push_back(std::move(flag));
  return words;
}

Diagnostic abnormal_end(const Launch& game, const ChildExit& exit) {
  if (was_interrupted()) return {.code = "cancelled", .message = "the game was stopped"};
  return {.code = "game.crashed",
          .message = exit.signal != 0
                         ? concat({"the game crashed: ", ::strsignal(exit.signal)})
                         : concat({"the game ended with status ", exit.status, " and no result"}),
          .remedy = game.crash_remedy,
          .place = {.file = game.project}};
}

}  // namespace

std::string project_folder(std::string_view typed) {
  if (file_name(typed) == "project.json") typed = parent_path(typed);
  while (typed.size() > 1 && typed.ends_with('/')) typed.remove_suffix(1);
  return std::string(typed);
}

std::string project_folder(const Arguments& arguments) {
  return arguments.operands().empty() ? "." : project_folder(arguments.operands().front());
}

bool is_project(std::string_view folder) {
  return real_file_system().exists(join_path(folder, "project.json"));
}

Result<> require_file(const std::string& path) {
  const FileKind kind = real_file_system().info(path).kind;
  if (kind == FileKind::file || kind == FileKind::other) return {};
  // Reading fails at once, and says why in the usual words.
  return real_file_system().read(path, 0).map([](const std::string&) {});
}

GameProgram player_for(const Arguments& arguments) {
  const bool needs_view = !arguments.has("--headless") || arguments.has("--screenshot") ||
                          arguments.has("--fullscreen") || arguments.has("--mute") ||
                          arguments.has("--window-size") || arguments.has("--user-folder");
  return needs_view ? GameProgram::player : GameProgram::headless_player;
}

std::optional<std::string> prepare(const std::string& project, GameProgram program,
                                   Output& output) {
  const LoadedProject loaded = load_project_settings(real_file_system(), project);
  if (loaded.ok()) return build(project, program, output);
  output.report(loaded.diagnostics);
  return std::nullopt;
}

std::optional<std::string> build(const std::string& project, GameProgram program, Output& output) {
  BuildOutcome outcome = build_game(
      this_engine_build(),
      {.project = project, .program = program, .on_progress = [&](std::string_view status) {
         output.progress(status);
       }});
  output.end_progress();
  output.report(outcome.diagnostics, outcome.log);
  if (outcome.executable.empty()) return std::nullopt;
  return std::move(outcome.executable);
}

int launch(const Launch& game, const Arguments& arguments, Output& output) {
  if (output.is_json() && !debugger_words(arguments).empty()) {
    return output.fail(wrong_call("a debugger needs the terminal, and --json takes it over",
                                  "Leave one of them out."));
  }
  std::string printed;
  ChildOptions child{.command = command_line(game, arguments, output.is_json()),
                     .is_interactive = true};
  if (output.is_json())
    child.on_line = [&](std::string_view line) { printed.append(line) += '\n'; };
  const Result<ChildExit> exit = run_child(child);
  if (!exit) return output.fail(exit.error());
  const bool has_result = !output.is_json() || output.merge(printed);
  if (has_result && exit->signal == 0 && exit->status <= exit_wrong_call) return exit->status;
  return output.fail(abnormal_end(game, *exit));
}

int prepare_and_launch(const std::string& project, GameProgram program,
                       std::vector<std::string> flags, const Arguments& arguments, Output& output) {
  const std::optional<std::string> executable = prepare(project, program, output);
  if (!executable) return exit_failure;
  return launch({*executable, project, std::move(flags)}, arguments, output);
}

}  // namespace tw::cli
