#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tickwork/player/player.hpp>
#include <tickwork/timeline/input_script.hpp>
#include <tickwork/timeline/sync_test.hpp>

#include "console.hpp"

namespace tw {

class Channel;

/// What every job of the player is given. A job says what went wrong through the console, or by
/// returning it.
struct Host {
  const PlayerOptions& options;
  const Frontend* frontend;
  FileSystem& files;
  Console& console;
  const Content& content;
  /// The same, where it may be replaced between ticks. Else null.
  Content* live_content = nullptr;
  std::uint64_t content_revision = 0;  ///< From before it was loaded.
  Channel* channel = nullptr;          ///< With `--inspect`.
};

struct GameSetup {
  /// Whether the world will be drawn, now or once it is loaded from a save.
  bool drawn = false;
  std::optional<std::uint64_t> shuffle_seed;
};

/// The game that this program was linked with.
[[nodiscard]] Game linked_game(const Host& host, const GameSetup& setup);

/// Reads an input script, with the game's commands.
[[nodiscard]] ParsedScript read_script(const Host& host, std::string_view path);

/// `--players`, or else the project's number.
[[nodiscard]] Result<int> player_count(const Host& host);

/// Null for none.
[[nodiscard]] std::unique_ptr<SyncTest> make_sync_test(SyncMode mode, const Game& game);

/// Where the player keeps a file of its own: in the .tickwork folder of the project or package.
[[nodiscard]] std::string own_file(const Host& host, std::string_view name);

/// The paths, from `folder`, of the files at any depth in it. Names that start with a dot are left
/// out.
[[nodiscard]] std::vector<std::string> files_under(FileSystem& files, std::string_view folder);

/// As it must be typed to a shell.
[[nodiscard]] std::string shell_word(std::string_view text);

[[nodiscard]] Diagnostic interruption();

[[nodiscard]] Result<> play_job(const Host& host);
[[nodiscard]] Result<> match_job(const Host& host);
[[nodiscard]] Result<> check_job(const Host& host);
[[nodiscard]] Result<> diff_job(const Host& host);
[[nodiscard]] Result<> diff_builds_job(const Host& host);
[[nodiscard]] Result<> test_job(const Host& host);
[[nodiscard]] Result<> soak_job(const Host& host);
[[nodiscard]] Result<> crash_report_job(const Host& host);
[[nodiscard]] Result<> serve_job(const Host& host);
[[nodiscard]] Result<> send_job(const Host& host);
[[nodiscard]] Result<> edit_mode_job(const Host& host);

/// Until the end of its scope, a command that fails leaves a report in the project's folder.
class KeepCrashReports {
public:
  explicit KeepCrashReports(const Host& host);
  ~KeepCrashReports();
  KeepCrashReports(const KeepCrashReports&) = delete;
  KeepCrashReports& operator=(const KeepCrashReports&) = delete;
};

}  // namespace tw
