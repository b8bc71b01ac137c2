#include <array>

#include "common_flags.hpp"
#include "game.hpp"
#include "help.hpp"
#include "recordings.hpp"

namespace tw::cli {
namespace {

constexpr std::array replay_flags = {
    flags::headless,
    Flag{"--seek", "TICK", "Start showing at this tick"},
    Flag{"--ticks", "N", "Stop after this many ticks"},
    flags::state_at,
    flags::no_cosmetic,
    flags::trace,
    flags::trace_owner,
    flags::watch,
    flags::writer_of,
    flags::screenshot,
    flags::save,
    Flag{"--record", "FILE", "Write what is played to a new replay"},
    flags::sync_test,
    flags::shuffle_messages,
    flags::count_heap,
    Flag{"--ignore-hashes", "", "Play the inputs even though the game has changed"},
    flags::keyframe_mb,
    flags::fullscreen,
    flags::language,
    flags::window_side,
    flags::mute,
    flags::renderer,
    flags::window_size,
    flags::colliders,
    flags::user_folder,
    flags::live,
    flags::no_live,
    flags::debugger,
    flags::json,
};

/// Fills in what was left out: the project in this folder or else the one last run, and its last
/// recording.
LastRun choose(const std::vector<std::string>& operands) {
  if (operands.size() == 2) return {project_folder(operands[0]), operands[1]};
  if (operands.empty()) {
    const LastRun here{".", recording_path(".")};
    return is_project(".") ? here : last_run().value_or(here);
  }
  const std::string path = project_folder(operands[0]);
  const bool is_file = real_file_system().info(path).kind == FileKind::file;
  if (is_file || path.ends_with(".twreplay")) return {likely_project(path), path};
  return {path, recording_path(path)};
}

int replay(const Arguments& arguments, Output& output) {
  const auto [project, file] = choose(arguments.operands());
  if (arguments.operands().empty() && !is_project(project)) {
    return output.fail(wrong_call("there is no run to replay, and no project in this folder",
                                  "Play one first, or write 'tickwork replay PROJECT FILE'."));
  }
  if (Result<> found = require_file(file); !found && is_project(project)) {
    if (file == recording_path(project)) {
      found.error().remedy = "A run records it: " + command_to_type({"run", project});
    }
    return output.fail(found.error());
  }
  if (arguments.operands().size() < 2 && is_project(project)) output.remark("Replaying " + file);
  const BuildRequest request = player_request(project, player_for(arguments), arguments);
  const BuildReport built = build(request, output);
  if (!built.ok()) return exit_failure;
  return launch_live({built.executable, project, {"--replay=" + file}}, request, arguments, output);
}

}  // namespace

const Command replay_command{
    .name = "replay",
    .operands = "[PROJECT] [FILE]",
    .max_operands = 2,
    .summary = "Play a recording back, and check every hash",
    .details =
        "Without FILE it is the project's last run. Without PROJECT it is the project in\n"
        "this folder, or else the one that was run last. When a script or scene is saved\n"
        "meanwhile, the recorded input is run again on it, up to the tick that is showing.",
    .flags = replay_flags,
    .examples =
        "tickwork replay\n"
        "tickwork replay samples/arena bug.twreplay --headless --state-at 500",
    .run = replay};

}  // namespace tw::cli
