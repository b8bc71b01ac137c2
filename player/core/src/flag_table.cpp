#include "flag_table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include <tickwork/input/tick_input.hpp>
#include <tickwork/state/diff.hpp>

#include "net_flags.hpp"

namespace tw {
namespace {

constexpr unsigned for_run = job_bit(PlayerJob::run);
constexpr unsigned for_replay = job_bit(PlayerJob::replay);
constexpr unsigned for_play = for_run | for_replay;
constexpr unsigned for_test = job_bit(PlayerJob::test);
constexpr unsigned for_soak = job_bit(PlayerJob::soak);
constexpr unsigned for_against = job_bit(PlayerJob::diff_builds);
constexpr unsigned for_serve = job_bit(PlayerJob::serve);
constexpr unsigned for_send = job_bit(PlayerJob::send);
[[maybe_unused]] constexpr unsigned for_edit_mode = job_bit(PlayerJob::edit_mode);
constexpr unsigned for_all = ~0U;
constexpr std::uint64_t max_tick = std::uint64_t{1} << 60U;

Result<> should_be(TextPieces wanted) { return failure({.message = concat(wanted)}); }

template <auto Member>
Result<> store_true(PlayerOptions& options, std::string_view /*value*/) {
  options.*Member = true;
  return {};
}

template <auto Member>
Result<> store_text(PlayerOptions& options, std::string_view value) {
  if (value.empty()) return should_be({"a name"});
  options.*Member = value;
  return {};
}

template <auto Member>
Result<> store_item(PlayerOptions& options, std::string_view value) {
  (options.*Member).emplace_back(value);
  return {};
}

template <auto Member>
Result<> store_path(PlayerOptions& options, std::string_view value) {
  if (!find_at_path(Json(), value)) return should_be({"a path such as input[0].held"});
  return store_item<Member>(options, value);
}

template <auto Member, std::uint64_t Min = 0, std::uint64_t Max = max_tick>
Result<> store_number(PlayerOptions& options, std::string_view value) {
  std::uint64_t number = 0;
  const char* const first = std::to_address(value.begin());
  const auto [end, error] = std::from_chars(first, first + value.size(), number);
  if (error != std::errc() || end != first + value.size() || number - Min > Max - Min) {
    return Max == max_tick ? should_be({"a whole number, ", Min, " or more"})
                           : should_be({"a whole number from ", Min, " to ", Max});
  }
  auto& member = options.*Member;
  member = static_cast<typename std::remove_reference_t<decltype(member)>::value_type>(number);
  return {};
}

Result<> store_nothing(PlayerOptions& /*options*/, std::string_view /*value*/) { return {}; }

Result<> store_sync_mode(PlayerOptions& options, std::string_view value) {
  if (!value.empty() && value != "rollback" && value != "save") {
    return should_be({"'rollback' or 'save'"});
  }
  options.sync_test = value == "save" ? SyncMode::save : SyncMode::rollback;
  return {};
}

Result<> store_trace_level(PlayerOptions& options, std::string_view value) {
  constexpr std::array<std::string_view, 4> levels{"notes", "transitions", "messages", "hooks"};
  const auto* found = std::ranges::find(levels, value.empty() ? "hooks" : value);
  if (found == levels.end()) return should_be({"'notes', 'transitions', 'messages' or 'hooks'"});
  options.trace = static_cast<TraceLevel>(found - levels.begin());
  return {};
}

using Options = PlayerOptions;

constexpr Flag flag_table[] = {
    {"--project", "DIR", for_all, "The folder of the game's tests and sources (default: this one)",
     store_text<&Options::project>},
    {"--content", "DIR", for_all, "The game's packs (default: 'content', beside this program)",
     store_text<&Options::content>},
    {"--json", "", for_all, "Print one JSON object, and nothing else", store_true<&Options::json>},
    {"--headless", "", for_all, "Open no window, and run at full speed",
     store_true<&Options::headless>},
    {"--help", "", for_all, "Print this", store_nothing, PlayerJob::help},

    {"--scene", "NAME", for_run | for_soak, "Start in this scene", store_text<&Options::scene>},
    {"--seed", "N", for_run | for_soak, "Seed the world, and random input",
     store_number<&Options::seed, 0, UINT64_MAX>},
    {"--ticks", "N", for_play | for_soak, "Stop after N ticks", store_number<&Options::ticks>},
    {"--players", "N", for_run | for_soak, "Start with N players",
     store_number<&Options::players, 1, max_players>},
    {"--input", "FILE|random", for_run, "Play a script, or random input, in place of the devices",
     store_text<&Options::input>},
    {"--record", "FILE", for_play | for_soak, "Write the replay here",
     store_text<&Options::record>},
    {"--no-record", "", for_run, "Do not write .tickwork/last.twreplay",
     store_true<&Options::no_record>},
#if TICKWORK_DEVELOPMENT
    {"--live", "", for_play, "Reload the content whenever it is cooked again",
     store_true<&Options::live>},
    {"--inspect", "", for_play | for_edit_mode, "Take a debugger's requests on standard input",
     store_true<&Options::inspect>},
    {"--edit-mode", "", for_edit_mode, "Run the editor's scene; needs --inspect", store_nothing,
     PlayerJob::edit_mode},
#endif
    {"--load", "FILE", for_run | for_soak, "Start from a save", store_text<&Options::load>},
    {"--save", "FILE", for_play, "Save the last tick; as JSON if FILE ends in .json",
     store_text<&Options::save>},
    {"--screenshot", "FILE.png", for_play, "Draw the last tick", store_text<&Options::screenshot>},
    {"--keyframe-mb", "N", for_play, "Memory for rewinding and seeking (default: 256)",
     store_number<&Options::keyframe_mb, 1, 65536>},

    {"--host", "[ADDRESS:]PORT", for_run, "Host a network match, for --players players",
     store_host},
    {"--join", "HOST:PORT", for_run, "Join one", store_join},
    {"--password", "TEXT", for_run | for_serve | for_send,
     "Needed to join (default: $TICKWORK_PASSWORD)", store_password},
    {"--spectate", "", for_run, "Take no seat: watch, or as the host only relay",
     store_true<&Options::spectate>},
    {"--relay", "", for_run, "Send everything through the host", store_true<&Options::relay>},
    {"--net-mode", "rollback|lockstep", for_run, "Guess at input that is late, or wait for it",
     store_net_mode},
    {"--input-delay", "TICKS|auto", for_run, "Ticks before your input counts", store_input_delay},
    {"--rollback-window", "N", for_run, "How many ticks may be guessed (default: 24)",
     store_number<&Options::rollback_window, 1, max_rollback_ticks>},
    {"--late-join", "auto|replay|save|off", for_run, "How to get into a match that has begun",
     store_late_join},
    {"--net-timeout", "N", for_run, "Seconds of silence before a peer is dropped (default: 10)",
     store_number<&Options::net_timeout, 1, 3600>},
    {"--net-sim", "CONDITIONS", for_run, "Spoil what is sent: rtt=150,jitter=30,loss=10",
     store_net_sim},
    {"--net-stats", "", for_run, "Show the network's statistics, as F3 does",
     store_true<&Options::net_stats>},

    {"--replay", "FILE", for_replay | for_against, "Play a replay, checking every hash",
     store_text<&Options::replay>, PlayerJob::replay},
    {"--seek", "TICK", for_replay, "Open the window at this tick", store_number<&Options::seek>},
    {"--ignore-hashes", "", for_replay, "Play the inputs whatever comes of them",
     store_true<&Options::ignore_hashes>},

    {"--state-at", "TICK", for_play, "Stop at this tick, and print the state as JSON",
     store_number<&Options::state_at>},
    {"--no-cosmetic", "", for_play, "Leave cosmetic fields out of that state",
     store_true<&Options::no_cosmetic>},
    {"--writer-of", "PATH", for_play,
     "Name the hook that wrote a field in the last tick; may be repeated",
     store_path<&Options::writers_of>},
    {"--watch", "PATH", for_play, "Print each change to a field, and who made it; may be repeated",
     store_path<&Options::watch>},
    {"--trace", "[LEVEL]", for_play, "Print notes, transitions, messages or (default) hooks",
     store_trace_level},
    {"--trace-owner", "NAME", for_play, "Trace only this type, name or Type#id; may be repeated",
     store_item<&Options::trace_owners>},
    {"--sync-test", "[save]", for_play | for_soak,
     "Repeat each tick from a snapshot, or from a save, and compare", store_sync_mode},
    {"--shuffle-messages", "SEED", for_play | for_test | for_soak,
     "Deliver queued messages in a random order",
     store_number<&Options::shuffle_messages, 0, UINT64_MAX>},
    {"--count-heap", "", for_play, "Count a tick's heap allocations, and do not fail it",
     store_true<&Options::count_heap>},

    {"--check", "", job_bit(PlayerJob::check), "Report every problem in the project's files",
     store_nothing, PlayerJob::check},
    {"--diff", "A B", job_bit(PlayerJob::diff), "Find where two replays or saves part",
     store_item<&Options::diff>, PlayerJob::diff},
    {"--against", "PLAYER", for_against, "With --replay: find where another build parts from this",
     store_text<&Options::against>, PlayerJob::diff_builds},
    {"--against-project", "DIR", for_against, "That build's project (default: the same)",
     store_text<&Options::against_project>},
    {"--test", "", for_test, "Run the golden tests in the project's tests/", store_nothing,
     PlayerJob::test},
    {"--update", "", for_test, "Rewrite what they are compared with", store_true<&Options::update>},
    {"--filter", "TEXT", for_test, "Run only those whose names hold TEXT",
     store_text<&Options::filter>},
    {"--soak", "", for_soak, "Play at random until the game fails, and shrink the input",
     store_nothing, PlayerJob::soak},
    {"--runs", "N", for_soak, "Games to play (default: 10); 0 for no end",
     store_number<&Options::runs>},
    {"--crash-report", "FILE", job_bit(PlayerJob::crash_report), "Run a failed command again",
     store_text<&Options::crash_report>, PlayerJob::crash_report},

    {"--listen", "[ADDRESS:]PORT", for_serve, "Be the authoritative server of a model", store_host,
     PlayerJob::serve},
    {"--state", "DIR", for_serve, "Where that server keeps its state",
     store_text<&Options::state_folder>},
    {"--server", "HOST:PORT", for_send, "Print the model of such a server", store_join,
     PlayerJob::send},
    {"--command", "JSON", for_send, "First give it a command", store_text<&Options::command>},
    {"--account", "NAME", for_send, "Whose command it is", store_text<&Options::account>},
    {"--secret", "TEXT", for_send, "That account's secret", store_text<&Options::secret>},
    {"--model", "NAME", for_serve | for_send, "Which model, if the game has several",
     store_text<&Options::model>},
};

}  // namespace

std::span<const Flag> player_flags() { return flag_table; }

}  // namespace tw
