#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <tickwork/channel/channel.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw {

class Match;
struct ImageAsset;

/// How time moves while a debugger is attached.
enum class Motion : std::uint8_t {
  paused,
  recorded,  ///< Through ticks whose input is known.
  live,
};

/// What is inspected: a session with `all_ticks` of rewind, or else a match. All of it must outlive
/// the inspector.
struct Inspected {
  const Game& game;
  FileSystem& files;
  Session* session = nullptr;
  /// For stepping past the end of live play, when no device is read.
  InputSource* input = nullptr;
  Match* match = nullptr;
  std::string address;      ///< Where the match's host listens.
  bool has_window = false;  ///< One that shows the session, and heeds `wants_picture`.
};

/// Answers a time debugger's requests, which docs/time-debugger.md lists.
class Inspector {
public:
  Inspector(Channel& channel, Inspected inspected, Motion motion);
  ~Inspector();
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;

  /// Call once a frame. Long work is spread over many calls. With nothing to do, it waits up to
  /// `timeout_ms` for a request. False once the debugger has gone.
  [[nodiscard]] bool serve(int timeout_ms = 0);

  [[nodiscard]] Motion motion() const { return job_ ? Motion::paused : motion_; }
  void toggle_pause();
  /// Pauses one tick earlier, for a `direction` below 0, or else one later.
  void nudge(int direction);
  /// Runs the next tick, with its recorded input if it has one.
  void step();
  /// Pauses just before the tick that failed, and tells the debugger why.
  void stop_at(const Diagnostic& fault);
  /// Whether a request has moved or changed the world since the last call.
  [[nodiscard]] bool take_jump() { return std::exchange(jumped_, false); }
  /// While it does, no request is answered: the next frame must be given to `take_picture`.
  [[nodiscard]] bool wants_picture() const { return picture_width_ > 0 && !picture_; }
  void take_picture(const Result<ImageAsset>& frame);
  /// Goes to the end, so that finishing the session keeps the ticks that were scrubbed back over.
  void conclude();

private:
  /// Does a little more of a request's work, and gives the answer once there is one.
  using Job = std::function<std::optional<Result<Json>>()>;
  struct Stop {
    std::int64_t tick = 0;
    Diagnostic cause;
  };

  [[nodiscard]] Session* subject() const;
  [[nodiscard]] Job begin(const ChannelRequest& request);
  [[nodiscard]] std::optional<Result<Json>> work();
  /// Whether a request is under way that the window's keys would upset.
  [[nodiscard]] bool is_moving_time() const { return job_ && picture_width_ == 0; }
  [[nodiscard]] bool is_cancelled();
  [[nodiscard]] Result<> hold();
  void resume();
  [[nodiscard]] bool approach(std::int64_t target);
  [[nodiscard]] Json status() const;
  void tell_status();

  [[nodiscard]] Job pause(const Json& arguments);
  [[nodiscard]] Job play(const Json& arguments);
  [[nodiscard]] Job take_over(const Json& arguments);
  [[nodiscard]] Job seek(const Json& arguments);
  [[nodiscard]] Job step_by(const Json& arguments);
  [[nodiscard]] Job find_last_change(const Json& arguments);
  [[nodiscard]] Job freeze(const Json& arguments);
  [[nodiscard]] Job compare(const Json& arguments);
  [[nodiscard]] Job differences(const Json& arguments);
  [[nodiscard]] Job picture(const Json& arguments);

  Channel& channel_;
  Inspected inspected_;
  Motion motion_;
  Job job_;
  /// A match waits for nobody, so its past is studied in a replay of it.
  std::unique_ptr<Session> match_replay_;
  std::unique_ptr<Session> compared_;
  std::optional<Stop> stop_;
  bool jumped_ = false;
  int picture_width_ = 0;
  std::optional<Result<Json>> picture_;
  Json told_status_;
  std::chrono::steady_clock::time_point next_status_;
};

}  // namespace tw
