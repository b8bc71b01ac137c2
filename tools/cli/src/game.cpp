#include "game.hpp"

#include <algorithm>
#include <array>

#include <tickwork/build/live_cook.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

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
  return {
      .code = "game.crashed",
      .message = concat({"the game ", describe(exit), exit.signal != 0 ? "" : " and no result"}),
      .remedy = game.crash_remedy,
      .place = {.file = game.project}};
}

/// Peers must keep the same content, and a run with no window is usually a test.
bool reloads(const Arguments& arguments) {
  if (arguments.has("--no-live") || arguments.has("--host") || arguments.has("--join"))
    return false;
  return arguments.has("--live") || !arguments.has("--headless");
}

std::optional<std::string> executable_of(const BuildReport& report) {
  return report.ok() ? std::optional(report.executable) : std::nullopt;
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
  constexpr std::array view_flags = {"--screenshot",  "--fullscreen",  "--colliders",
                                     "--mute",        "--renderer",    "--language",
                                     "--window-size", "--window-side", "--user-folder"};
  const bool needs_view =
      !arguments.has("--headless") ||
      std::ranges::any_of(view_flags, [&](const char* flag) { return arguments.has(flag); });
  return needs_view ? GameProgram::player : GameProgram::headless_player;
}

BuildRequest player_request(const std::string& project, GameProgram program,
                            const Arguments& arguments) {
  BuildRequest request{.project = project, .headless = program == GameProgram::headless_player};
  if (const std::optional<std::string> level = arguments.value("--symbols")) {
    request.symbols = *level == "none"    ? SymbolLevel::none
                      : *level == "lines" ? SymbolLevel::lines
                                          : SymbolLevel::full;
  }
  if (const auto value = arguments.value("--validation")) request.validation = *value != "off";
  request.profiling = arguments.has("--profiling");
  request.clean = arguments.has("--clean");
  return request;
}

void report_problems(const BuildReport& report, Output& output) {
  // People would sooner read a compiler's own words, with their excerpts and notes.
  Diagnostics in_log;
  Diagnostics others;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const bool is_in_log = diagnostic.code == "build.compile" || diagnostic.code == "build.link" ||
                           diagnostic.code.starts_with("gameplay-");
    (is_in_log ? in_log : others).push_back(diagnostic);
  }
  if (!in_log.empty()) output.report(in_log, report.log);
  output.report(others);
}

BuildReport build(const BuildRequest& request, Output& output) {
  BuildService service({.on_progress = [&](std::string_view, JobState, std::string_view progress) {
    if (!progress.empty()) output.progress(progress);
  }});
  BuildReport report = service.build(request);
  output.end_progress();
  report_problems(report, output);
  return report;
}

std::optional<std::string> prepare(const std::string& project, GameProgram program,
                                   Output& output) {
  return executable_of(build(player_request(project, program, {}), output));
}

std::optional<std::string> build(const std::string& project, GameProgram program, Output& output) {
  BuildRequest request = player_request(project, program, {});
  request.product = Product::executable;
  return executable_of(build(request, output));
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

int launch_live(Launch game, const BuildRequest& request, const Arguments& arguments,
                Output& output) {
  if (!reloads(arguments)) return launch(game, arguments, output);
  game.flags.emplace_back("--live");
  // The game's own result is all that --json holds, so these are told to people in any case.
  Output live_output(false);
  BuildService service;
  const LiveCook cook(service, request, [&](const BuildReport& report) {
    if (report.ok()) return;
    report_problems(report, live_output);
    live_output.remark("The game goes on with the content that it has.");
  });
  return launch(game, arguments, output);
}

int prepare_and_launch(const std::string& project, GameProgram program,
                       std::vector<std::string> flags, const Arguments& arguments, Output& output) {
  const BuildReport built = build(player_request(project, program, arguments), output);
  if (!built.ok()) return exit_failure;
  return launch({built.executable, project, std::move(flags)}, arguments, output);
}

}  // namespace tw::cli
