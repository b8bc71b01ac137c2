#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/player_link/player_link.hpp>

namespace tw::editor {

enum class PlayKind : std::uint8_t { alone, two_players, replay, comparison };

struct PlayPlan {
  PlayKind kind = PlayKind::alone;
  std::string scene;                  ///< Empty for the project's own.
  std::vector<std::string> files;     ///< The replay, or the two that are compared.
  std::optional<std::uint64_t> seed;  ///< Without one, the player draws a fresh one.
  bool ignores_hashes = false;
  bool goes_to_end = false;  ///< Opens a replay at the tick before its last.
};

struct PlayerChoice {
  /// A player that is built already, with its content beside it. Empty builds the project's.
  std::string executable;
  std::vector<std::string> flags;  ///< For every player.
};

enum class PlayPhase : std::uint8_t { idle, building, running, stopping };

/// Builds the game as it is in the editor, unsaved edits included, and runs it in child processes.
/// Nothing here waits for a player, so one that hangs or crashes cannot hold the editor up.
class Players {
public:
  Players(Editor& editor, PlayerChoice choice);
  ~Players();
  Players(const Players&) = delete;
  Players& operator=(const Players&) = delete;

  /// Stops what is running first.
  void start(PlayPlan plan);
  void stop();

  [[nodiscard]] PlayPhase phase() const { return phase_; }
  [[nodiscard]] const PlayPlan& plan() const { return plan_; }
  [[nodiscard]] const std::string& build_progress() const { return build_progress_; }
  /// Why the last run did not start, or ended badly.
  [[nodiscard]] const std::optional<Diagnostic>& problem() const { return problem_; }
  /// The first or the second. Null unless it is running.
  [[nodiscard]] PlayerLink* link(std::size_t index) const;
  /// The last live run, with the seed that it had. Nothing until there has been one.
  [[nodiscard]] const std::optional<PlayPlan>& repeatable_plan() const { return repeatable_plan_; }
  /// Where Play records. Age 1 is the run before.
  [[nodiscard]] std::string recording_path(int age = 0) const;

  /// For two players, as `--net-sim` takes it.
  std::string link_conditions = "rtt=150,jitter=30,loss=10";

  std::function<void()> on_change;                    ///< Of the phase, progress or problem.
  std::function<void(const Json& status)> on_status;  ///< The first player's.

private:
  class Builder;

  void go_on();
  void build();
  void launch_all();
  void launch(std::vector<std::string> flags);
  [[nodiscard]] std::vector<std::string> live_flags(std::string recording) const;
  void hear(std::size_t index, std::string_view name, const Json& notice);
  void note_end(std::size_t index, const PlayerEnd& end);
  void poll();
  void fail(Diagnostic problem);
  void set_phase(PlayPhase phase);
  [[nodiscard]] std::string label(std::size_t index) const;

  Editor& editor_;
  PlayerChoice choice_;
  PlayPhase phase_ = PlayPhase::idle;
  PlayPlan plan_;
  std::optional<PlayPlan> next_plan_;
  std::optional<PlayPlan> repeatable_plan_;
  std::string build_progress_;
  std::optional<Diagnostic> problem_;
  std::optional<Diagnostic> last_error_;
  std::string executable_;
  std::string content_;
  std::unique_ptr<Builder> builder_;
  std::vector<std::unique_ptr<PlayerLink>> links_;
};

}  // namespace tw::editor
