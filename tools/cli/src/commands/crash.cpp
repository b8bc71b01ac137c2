#include <array>

#include "common_flags.hpp"
#include "game.hpp"
#include "recordings.hpp"

namespace tw::cli {
namespace {

constexpr std::array crash_flags = {
    Flag{"--project", "DIR", "The game; else the one in this folder, or the one run last", true},
    Flag{"--debug", "", "Short for --debugger gdb", true}, flags::debugger, flags::json};

int crash(const Arguments& arguments, Output& output) {
  const std::string& report = arguments.operands().front();
  if (const Result<> found = require_file(report); !found) return output.fail(found.error());
  const std::string project =
      project_folder(arguments.value("--project").value_or(likely_project(report)));
  return prepare_and_launch(project, GameProgram::headless_player, {"--crash-report=" + report},
                            arguments, output);
}

}  // namespace

const Command crash_command{
    .name = "crash",
    .operands = "FILE",
    .min_operands = 1,
    .summary = "Run a failed command again from its crash report",
    .details = "The report holds the model as it was before the command, and the command.",
    .flags = crash_flags,
    .examples = "tickwork crash crash.json --project samples/skirmish --debug",
    .run = crash};

}  // namespace tw::cli
