#include <algorithm>
#include <array>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/child_process/file_lock.hpp>
#include <tickwork/cook/cook.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/project/project.hpp>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array check_flags = {flags::always_headless, flags::debugger, flags::json};

Diagnostic diagnostic_from(const Json& printed) {
  const auto text = [&](std::string_view key) {
    const Json* value = printed.find(key);
    return value != nullptr && value->is_string() ? value->as_string() : std::string();
  };
  const auto number = [&](std::string_view key) {
    const Json* value = printed.find(key);
    return value != nullptr && value->fits_int64() ? static_cast<int>(value->as_int64()) : 0;
  };
  return {.severity = text("severity") == "error" ? Severity::error : Severity::warning,
          .code = text("code"),
          .message = text("message"),
          .remedy = text("remedy"),
          .place = {text("file"), number("line"), number("column")},
          .asset = text("asset")};
}

/// The game checks what could be cooked. It meets each missing asset again, which is left out.
void report_what_else_is_wrong(std::vector<std::string> command, const Diagnostics& known,
                               Output& output) {
  command.emplace_back("--json");
  const Result<ChildExit> exit = run_child({.command = std::move(command)});
  const Json answer = parse_json(exit ? exit->output : "", "").value_or(Json());
  const Json* printed = answer.find("diagnostics");
  if (printed == nullptr) return;
  for (const Json& item : printed->items()) {
    const Diagnostic problem = diagnostic_from(item);
    const bool is_known = std::ranges::any_of(known, [&](const Diagnostic& other) {
      const bool follows =
          problem.code.starts_with("scene.unknown_") && !other.asset.empty() &&
          problem.message.find(concat({"'", other.asset, "'"})) != std::string::npos;
      return other.severity == Severity::error && (follows || other.place == problem.place);
    });
    if (!is_known) output.report(problem);
  }
}

int check(const Arguments& arguments, Output& output) {
  const std::string project = project_folder(arguments);
  const Result<std::string> work = require_project(real_file_system(), project).and_then([&] {
    return make_work_folder(project);
  });
  if (!work) return output.fail(work.error());
  const FileLock lock(*work + "/check.lock");
  if (!lock.wait_and_lock()) return exit_cancelled;

  const std::string content = *work + "/check/content";
  host::discard(content);
  Cook cook(
      {.project = project, .work_folder = *work + "/check", .everything = true},
      {.on_progress = [&](const CookProgress& progress) {
        output.progress(concat({"[", progress.done, "/", progress.total, "] ", progress.name}));
      }});
  const bool is_planned = cook.plan();
  const bool is_cooked = cook.cook() && is_planned;
  const bool is_staged = cook.stage(content);
  const Diagnostics& problems = cook.report().diagnostics;
  output.report(problems);
  if (!is_staged) return exit_failure;

  // The windowed player, which compiles view/ too and knows the names of keys and pads.
  const std::optional<std::string> executable = build(project, GameProgram::player, output);
  if (!executable) return exit_failure;
  const std::string content_flag = "--content=" + content;
  if (is_cooked)
    return launch({*executable, project, {"--check", content_flag}}, arguments, output);
  report_what_else_is_wrong({*executable, "--project=" + project, "--check", content_flag},
                            problems, output);
  return exit_failure;
}

}  // namespace

const Command check_command{
    .name = "check",
    .operands = "[PROJECT]",
    .summary = "Report every problem in a project's files",
    .details =
        "It compiles the code, imports every asset, shipped or not, and reads the settings,\n"
        "bindings, prefabs and scenes. It needs no display or GPU.",
    .flags = check_flags,
    .examples = "tickwork check samples/arena\ntickwork check --json",
    .run = check};

}  // namespace tw::cli
