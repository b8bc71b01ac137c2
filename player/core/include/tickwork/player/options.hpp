#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/content/settings.hpp>
#include <tickwork/state/trace_log.hpp>
#include <tickwork/transport/bad_link.hpp>

namespace tw {

enum class PlayerJob : std::uint8_t {
  run,
  replay,
  check,
  diff,
  diff_builds,
  test,
  soak,
  crash_report,
  serve,
  send,
  edit_mode,
  help
};

enum class SyncMode : std::uint8_t { off, rollback, save };

/// The player's command line. `--help` describes each flag.
struct PlayerOptions {
  PlayerJob job = PlayerJob::run;
  std::string project = ".";
  std::string content;  ///< The folder of packs.
  bool json = false;
  bool headless = false;

  std::string scene;
  std::optional<std::uint64_t> seed;
  std::optional<std::int64_t> ticks;
  std::optional<int> players;
  std::string input;  ///< A script's path, or "random".
  std::string record;
  bool no_record = false;
  bool live = false;
  bool inspect = false;
  std::string screenshot;
  std::string load;
  std::string save;
  SyncMode sync_test = SyncMode::off;
  std::optional<std::uint64_t> shuffle_messages;
  bool count_heap = false;
  std::optional<std::size_t> keyframe_mb;

  std::optional<NetAddress> host;
  std::optional<NetAddress> join;
  std::string password;
  std::optional<LinkConditions> net_sim;
  bool spectate = false;
  bool relay = false;
  bool net_stats = false;
  std::optional<NetMode> net_mode;
  std::optional<LateJoin> late_join;
  std::optional<int> input_delay;  ///< Below 0 for "auto".
  std::optional<int> rollback_window;
  std::optional<int> net_timeout;

  std::string replay;
  bool ignore_hashes = false;
  std::optional<std::int64_t> seek;
  std::optional<std::int64_t> state_at;
  bool no_cosmetic = false;
  std::optional<TraceLevel> trace;
  std::vector<std::string> trace_owners;
  std::vector<std::string> watch;

  std::vector<std::string> diff;
  std::string against;
  std::string against_project;
  std::vector<std::string> writers_of;

  bool update = false;
  std::string filter;
  std::optional<std::int64_t> runs;
  std::string crash_report;

  std::string model;
  std::string state_folder;
  std::string account;
  std::string secret;
  std::string command;

  /// The flags that the frontend declared, in order, each with its value.
  std::vector<std::pair<std::string, std::string>> frontend_flags;
};

}  // namespace tw
