#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <vector>

#include <tickwork/net/match.hpp>
#include <tickwork/state/snapshot.hpp>

#include "input_table.hpp"

namespace tw::net {

/// Guests send their hashes, and everyone keeps a snapshot, at each multiple of this.
inline constexpr std::int64_t checkpoint_ticks = 30;

/// Runs a session's world ahead on guessed input, and puts it right as the true input comes.
///
/// Each tick is run once more when it is confirmed, through the session. So recordings, hashes,
/// traces and faults are those of offline play, and no guessed tick is ever hashed.
class Predictor {
public:
  using OnConfirmed = std::function<void(std::int64_t tick, std::uint32_t short_hash)>;

  Predictor(const MatchMeans& means, std::unique_ptr<Session> session, MatchStatus& status,
            OnConfirmed on_confirmed);

  [[nodiscard]] Session& session() { return *session_; }
  [[nodiscard]] std::int64_t confirmed_tick() const { return confirmed_tick_; }
  /// The world's.
  [[nodiscard]] std::int64_t tick() const { return confirmed_tick_ + std::ssize(guesses_); }
  /// The input of the last confirmed tick.
  [[nodiscard]] const std::array<PlayerInput, max_players>& controls() const { return controls_; }

  /// Confirms guessed ticks up to `complete_tick`, and repeats those that were guessed wrongly.
  [[nodiscard]] Result<> correct(const InputTable& inputs, std::int64_t complete_tick,
                                 MatchPlayer& player);
  /// Runs the next tick for good. Nothing may be guessed.
  [[nodiscard]] Result<> confirm(const TickInput& input);
  /// False, and nothing has changed, if the tick faults: that counts only with the true input.
  [[nodiscard]] bool guess(TickInput input);
  void drop_guesses();

  /// The world is saved and loaded as soon as `tick` is confirmed. Gives how many are planned.
  std::size_t plan_reload(std::int64_t tick) {
    reload_ticks_.insert(tick);
    return reload_ticks_.size();
  }
  void forget_reloads() { reload_ticks_.clear(); }
  /// Begins the recording anew, and keeps the one so far beside it.
  [[nodiscard]] Result<> load(std::string save);
  /// Whether the world has moved other than by ticks and corrections since the last call.
  [[nodiscard]] bool take_jump() { return std::exchange(jumped_, false); }

  /// Shows `look` a world at a confirmed tick, which it may change. It is not called if that would
  /// take more than `most_ticks`, or the tick is from before a load.
  void revisit(std::int64_t tick, std::int64_t most_ticks, const std::function<void(World&)>& look);

private:
  struct Guess {
    TickInput input;
    Snapshot after;
  };
  struct Checkpoint {
    std::int64_t tick = 0;
    Snapshot state;
  };

  [[nodiscard]] World& world() { return session_->world_for_guessing(); }
  [[nodiscard]] std::int64_t first_wrong_tick(const InputTable& inputs) const;
  void restore_newest();
  void discard(Guess& guess);
  void keep_checkpoint();

  const MatchMeans& means_;
  std::unique_ptr<Session> session_;
  MatchStatus& status_;
  OnConfirmed on_confirmed_;
  std::int64_t confirmed_tick_;
  std::array<PlayerInput, max_players> controls_{};
  Snapshot confirmed_;  ///< Up to date only while there are guesses.
  std::deque<Guess> guesses_;
  std::vector<Snapshot> spares_;
  std::deque<Checkpoint> checkpoints_;
  std::set<std::int64_t> reload_ticks_;
  bool jumped_ = false;
};

}  // namespace tw::net
