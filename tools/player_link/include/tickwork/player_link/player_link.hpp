#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>

// A development player as a child process, and the only way into its inspection channel: the pipes
// that are its standard input and output. docs/time-debugger.md lists the requests and notices.

namespace tw {

/// How a player ended.
struct PlayerEnd {
  bool crashed = false;     ///< A signal killed it, and not because it was asked to stop.
  bool failed = false;      ///< That, or its exit status was not 0.
  std::string description;  ///< "crashed: Segmentation fault"
  std::string last_output;  ///< The end of what it printed.
};

struct PlayerLinkOptions {
  std::string executable;
  std::vector<std::string> flags;  ///< `--inspect` is added.

  // These three are called only from `poll` and `ask`. None may destroy the link.
  std::function<void(std::string_view name, const Json& notice)> on_notice;
  std::function<void(std::string_view line)> on_output;  ///< What the game prints.
  std::function<void(const PlayerEnd& end)> on_end;

  /// Called on the link's own thread whenever `poll` has something new to do.
  std::function<void()> wake;
};

/// Use it from one thread. Only `ask` and the destructor wait, whatever the player does.
class PlayerLink {
public:
  using Reply = std::function<void(Result<Json> result)>;

  [[nodiscard]] static Result<std::unique_ptr<PlayerLink>> start(PlayerLinkOptions options);
  /// Stops the player and waits for that. Calls nothing more.
  ~PlayerLink();
  PlayerLink(const PlayerLink&) = delete;
  PlayerLink& operator=(const PlayerLink&) = delete;

  /// Requests are answered in order. `reply` is called once, from `poll` or `ask`; with the error
  /// "player.gone" if the player ends first.
  void request(std::string_view name, const Json& arguments = Json::object(), Reply reply = {});
  /// The same, but waits. After "player.no_answer" the request may still be carried out.
  [[nodiscard]] Result<Json> ask(std::string_view name, const Json& arguments = Json::object(),
                                 int timeout_ms = 30'000);
  /// Delivers what has come, after waiting up to `timeout_ms` for something. False if nothing had.
  bool poll(int timeout_ms = 0);

  /// Asks the player to finish its recording and end. One that has not within 3 seconds is killed.
  void stop();
  /// Whether `on_end` has been reached.
  [[nodiscard]] bool has_ended() const;
  /// Whether any request is unanswered.
  [[nodiscard]] bool is_busy() const;

private:
  class Pump;
  explicit PlayerLink(std::unique_ptr<Pump> pump);

  std::unique_ptr<Pump> pump_;
};

/// Reads what `JsonWriter` made of one.
[[nodiscard]] Diagnostic read_player_diagnostic(const Json& json);

}  // namespace tw
