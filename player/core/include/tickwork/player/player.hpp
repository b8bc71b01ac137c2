#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <tickwork/player/options.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw {

class Inspector;
class Match;
class MatchPlayer;

/// A network match, which may not have begun yet.
struct MatchPlay {
  Match& match;
  const Content& content;
  const PlayerOptions& options;
  std::string address;  ///< Where the host listens.
  /// Its `take_input` replaces the devices if it is not null.
  MatchPlayer* input = nullptr;
  /// As that of `Play`.
  std::function<bool()> keep_going;
};

/// A game that is ready to be shown.
struct Play {
  Session& session;
  const Content& content;
  const PlayerOptions& options;
  int players = 1;  ///< How many are present at the start.
  /// Replaces the devices if it is not null: call `session.advance(*input)`.
  InputSource* input = nullptr;
  /// Stop after this many steps.
  std::optional<std::int64_t> max_ticks;
  /// Call once a frame. Prints the trace and the world's reports; false after Ctrl+C.
  std::function<bool()> keep_going;
  /// If it is not null, only the match moves the session.
  const MatchPlay* network = nullptr;
  /// Null unless content is reloaded. Call it once a frame: if there was new content, it tells how
  /// that went. After a success, whatever was made from the old assets must be made again.
  std::function<std::optional<Result<>>()> reload;
  /// If it is not null, a debugger says how time moves.
  Inspector* inspector = nullptr;
};

struct FrontendFlag {
  std::string_view name;   ///< "--fullscreen"
  std::string_view value;  ///< For the help: "WxH". Empty if the flag takes none.
  std::string_view help;
  /// A value that it refuses is a wrong call. Null takes any.
  bool (*accepts)(std::string_view value) = nullptr;
};

/// The half of the player that draws. A headless player has none, and links no view.
struct Frontend {
  /// Until the window is closed or `max_ticks`. Takes `options.screenshot` of the last tick.
  Result<> (*run_window)(const Play& play) = nullptr;
  /// The same from the lobby on, until the match has ended or the window is closed.
  Result<> (*run_match_window)(const MatchPlay& play) = nullptr;
  /// Draws the current tick into `options.screenshot`, with no display.
  Result<> (*save_screenshot)(const Play& play) = nullptr;
  /// What only the view can check, such as bindings. May be null.
  Diagnostics (*check)(const Content& content) = nullptr;
  std::span<const FrontendFlag> flags;
};

/// The whole of `main`. Gives 0 for success, 1 if the job failed or found a difference, and 2 for a
/// wrong call.
[[nodiscard]] int run_player(int argc, char** argv, const Frontend* frontend = nullptr);

}  // namespace tw
