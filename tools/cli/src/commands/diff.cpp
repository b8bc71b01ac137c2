#include <array>

#include <tickwork/files/file_system.hpp>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array diff_flags = {
    Flag{"--against", "OTHER", "A second copy of the project, or a player built elsewhere", true},
    flags::always_headless, flags::debugger, flags::json};

int diff_builds(const std::string& project, const std::string& replay, const std::string& other,
                const Arguments& arguments, Output& output) {
  std::optional<std::string> other_player = other;
  std::string other_project = project_folder(other);
  if (real_file_system().info(other_project).kind == FileKind::file) {
    other_project = project;
  } else {
    other_player = prepare(other_project, GameProgram::headless_player, output);
  }
  if (!other_player) return exit_failure;
  return prepare_and_launch(
      project, GameProgram::headless_player,
      {"--replay=" + replay, "--against=" + *other_player, "--against-project=" + other_project},
      arguments, output);
}

int diff(const Arguments& arguments, Output& output) {
  const std::optional<std::string> other = arguments.value("--against");
  std::vector<std::string> files = arguments.operands();
  std::string project = ".";
  if (is_project(project_folder(arguments)) || files.size() == (other ? 2 : 3)) {
    project = project_folder(arguments);
    files.erase(files.begin());
  }
  if (files.size() != (other ? 1 : 2)) {
    return output.fail(wrong_call(
        "there must be two files to compare, or one replay and --against",
        "Write 'tickwork diff PROJECT A B' or 'tickwork diff PROJECT REPLAY --against OTHER'."));
  }
  for (std::string& file : files) {
    if (const Result<> found = require_file(file); !found) return output.fail(found.error());
    if (file.starts_with('-')) file.insert(0, "./");
  }
  if (other) return diff_builds(project, files[0], *other, arguments, output);
  return prepare_and_launch(project, GameProgram::headless_player, {"--diff", files[0], files[1]},
                            arguments, output);
}

}  // namespace

const Command diff_command{
    .name = "diff",
    .operands = "[PROJECT] A [B]",
    .min_operands = 1,
    .max_operands = 3,
    .summary = "Find the first tick and the fields at which two runs part",
    .details =
        "A and B are replays or saves. With --against, the one replay A is played by two\n"
        "builds of the game. The exit status is 1 if they differ.",
    .flags = diff_flags,
    .examples =
        "tickwork diff samples/arena mine.twreplay theirs.twreplay\n"
        "tickwork diff my_game bug.twreplay --against ../last_release/my_game",
    .run = diff};

}  // namespace tw::cli
