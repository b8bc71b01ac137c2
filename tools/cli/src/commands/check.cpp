#include <array>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/project/project.hpp>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array check_flags = {flags::always_headless, flags::debugger, flags::json};

int check(const Arguments& arguments, Output& output) {
  const std::string project = project_folder(arguments);
  // The windowed player, which compiles view/ too and knows the names of keys and pads.
  const std::optional<std::string> executable =
      is_project(project) ? build(project, GameProgram::player, output) : std::nullopt;
  if (executable) return launch({*executable, project, {"--check"}}, arguments, output);
  // Without the game's types scenes cannot be checked, but all else can.
  if (!was_interrupted()) output.report(load_project(real_file_system(), project).diagnostics);
  return exit_failure;
}

}  // namespace

const Command check_command{
    .name = "check",
    .operands = "[PROJECT]",
    .summary = "Report every problem in a project's files",
    .details =
        "It compiles the code, and reads the settings, bindings, images, sheets, pools,\n"
        "prefabs and scenes. It needs no display or GPU.",
    .flags = check_flags,
    .examples = "tickwork check samples/arena\ntickwork check --json",
    .run = check};

}  // namespace tw::cli
