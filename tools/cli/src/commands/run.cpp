#include <array>

#include <tickwork/core/text.hpp>

#include "common_flags.hpp"
#include "game.hpp"
#include "help.hpp"
#include "recordings.hpp"

namespace tw::cli {
namespace {

constexpr std::array run_flags = {
    flags::scene,
    Flag{"--seed", "N", "Seed the game's random streams"},
    Flag{"--ticks", "N", "Stop after this many ticks"},
    flags::players,
    flags::headless,
    Flag{"--input", "FILE|random", "Play an input script, or at random, in place of the devices"},
    Flag{"--record", "FILE", "Record here instead"},
    Flag{"--no-record", "", "Record nothing"},
    Flag{"--host", "[ADDRESS:]PORT", "Host a network match, for --players players"},
    Flag{"--join", "HOST:PORT", "Join one"},
    Flag{"--password", "TEXT", "Needed to join (default: $TICKWORK_PASSWORD)"},
    Flag{"--spectate", "", "Take no seat: watch, or as the host only relay"},
    Flag{"--relay", "", "Send everything through the host"},
    Flag{"--net-mode", "rollback|lockstep", "Guess at input that is late, or wait for it"},
    Flag{"--input-delay", "TICKS|auto", "Ticks before your input counts"},
    Flag{"--rollback-window", "N", "How many ticks may be guessed"},
    Flag{"--late-join", "auto|replay|save|off", "How to get into a match that has begun"},
    Flag{"--net-timeout", "N", "Seconds of silence before a peer is dropped"},
    Flag{"--net-sim", "CONDITIONS", "Spoil what is sent: rtt=150,jitter=30,loss=10"},
    Flag{"--net-stats", "", "Show the network's statistics, as F3 does"},
    flags::screenshot,
    flags::load,
    flags::save,
    flags::sync_test,
    flags::shuffle_messages,
    flags::count_heap,
    flags::state_at,
    flags::no_cosmetic,
    flags::trace,
    flags::trace_owner,
    flags::watch,
    flags::writer_of,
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
    flags::symbols,
    flags::validation,
    flags::profiling,
    flags::clean,
    flags::debugger,
    flags::json,
};

int run(const Arguments& arguments, Output& output) {
  const std::string project = project_folder(arguments);
  const BuildRequest request = player_request(project, player_for(arguments), arguments);
  const BuildReport built = build(request, output);
  if (!built.ok()) return exit_failure;
  Launch game{built.executable, project};
  if (arguments.has("--no-record")) return launch_live(game, request, arguments, output);

  Result<RecordingSlot> slot = RecordingSlot{arguments.value("--record").value_or("")};
  if (slot->path.empty()) {
    slot = claim_recording(project);
    if (!slot) return output.fail(slot.error());
    game.flags.push_back("--record=" + slot->path);
  }
  // Before the run, so that it holds even if this program is killed along with the game.
  remember_run({project, slot->path});
  game.crash_remedy =
      concat({"The recording plays up to the fault: ",
              command_to_type({"replay", project, slot->path, "--headless", "--debugger", "gdb"})});
  return launch_live(game, request, arguments, output);
}

}  // namespace

const Command run_command{
    .name = "run",
    .operands = "[PROJECT]",
    .summary = "Build a game and play it",
    .details =
        "The run is recorded to .tickwork/last.twreplay in the project, where the five\n"
        "before it are kept too. 'tickwork replay' plays it back. An asset, scene or\n"
        "script that is saved while the game runs is reloaded.",
    .flags = run_flags,
    .examples =
        "tickwork run samples/arena\n"
        "tickwork run samples/arena --host 7777, and elsewhere with --join 192.168.1.20:7777\n"
        "tickwork run samples/arena --headless --input random --ticks 10000 --sync-test",
    .run = run};

}  // namespace tw::cli
