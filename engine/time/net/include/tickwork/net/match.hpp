#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/content/settings.hpp>
#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/session.hpp>
#include <tickwork/transport/handshake.hpp>

namespace tw {

/// What one player does in one tick.
struct SeatInput {
  PlayerInput controls;
  std::vector<std::vector<std::byte>> commands;
};

/// Whoever is at this machine: gives its input, and hears how the world moves.
class MatchPlayer {
public:
  MatchPlayer() = default;
  MatchPlayer(const MatchPlayer&) = delete;
  MatchPlayer& operator=(const MatchPlayer&) = delete;
  virtual ~MatchPlayer() = default;

  /// Called once for each tick of the seat, in order. `world` may be a guess.
  [[nodiscard]] virtual SeatInput take_input(const World& world, int seat) = 0;
  /// Around each tick that is shown for the first time.
  virtual void before_tick() {}
  virtual void after_tick() {}
  /// Around a rollback, which leaves the world at the same tick with another past.
  virtual void before_correction() {}
  virtual void after_correction() {}
  /// After a save was loaded, or guessed ticks were given up.
  virtual void after_jump() {}
};

/// Plays one seat from a source that stands in for the devices.
class SourcePlayer : public MatchPlayer {
public:
  using MakeSource = std::function<std::unique_ptr<InputSource>(const World& world, int seat)>;

  explicit SourcePlayer(MakeSource make_source) : make_source_(std::move(make_source)) {}
  /// The seat's own part of the source's step, or else the first player's.
  [[nodiscard]] SeatInput take_input(const World& world, int seat) override;

private:
  MakeSource make_source_;
  std::unique_ptr<InputSource> source_;
};

/// `RandomInput` that follows from the match's seed, and is different for each seat.
[[nodiscard]] std::unique_ptr<InputSource> random_input_for_seat(const World& world, int seat);

struct MatchOptions {
  /// The host's mode, window, late joining and spectator limit hold for everyone.
  NetworkSettings network;
  /// Host: the match begins when so many are there. Up to the game's `max_players` may come later.
  int players = 2;
  /// Takes no seat. A host that takes none only relays.
  bool spectate = false;
  /// How many ticks to play. The host's number ends the match, and a guest's makes it leave.
  std::optional<std::int64_t> ticks;
  /// Host: the match ends once no other player is left. One with no seat always does so.
  bool end_when_deserted = false;
  /// Host: with `LateJoin::automatic`, a joiner replays at most this long a stretch.
  int longest_catch_up_seconds = 300;

  /// The seed, scene and save are the host's. Its observer and stepper see confirmed ticks only.
  SessionOptions session;
  /// Where desync reports go.
  std::string folder;
  /// Records in that folder if `session` names no file.
  bool record_by_default = false;
};

enum class MatchPhase : std::uint8_t {
  connecting,
  waiting,      ///< For more players.
  catching_up,  ///< With a match that began earlier.
  playing,
  reconnecting,
  finishing,  ///< Comparing the last hashes, or exchanging state after a desync.
  ended,
};

struct MatchStatus {
  MatchPhase phase = MatchPhase::connecting;
  NetMode mode = NetMode::rollback;
  std::optional<int> seat;  ///< Counts from 0. Empty for a spectator.
  int players = 0;
  int wanted_players = 0;
  /// No correction reaches this tick or any before it.
  std::int64_t confirmed_tick = 0;
  std::int64_t newest_tick = 0;  ///< The last whose input is all here.
  float alpha = 1;               ///< How much of the time until the next tick has passed.
  double stalled_seconds = 0;    ///< How long the next tick has been waiting for input.

  int input_delay_ticks = 0;
  /// These three are of the link to the host; on the host, of its worst link.
  double rtt_ms = 0;
  double jitter_ms = 0;
  double loss_percent = 0;
  double lead_ticks = 0;  ///< How far this peer is ahead of the average.
  int direct_links = 0;   ///< Other guests whose input comes straight here.

  // Totals. A frame is a call of `update` during play.
  std::uint64_t sent_bytes = 0;
  std::uint64_t received_bytes = 0;
  std::int64_t frames = 0;
  std::int64_t waiting_frames = 0;
  std::int64_t rollbacks = 0;
  std::int64_t repeated_ticks = 0;
  std::int64_t longest_rollback_ticks = 0;
};

struct DesyncReport {
  /// Each field has the host's value, and then the other peer's.
  Divergence divergence;
  std::string path;  ///< Both are empty if they could not be written.
  std::string replay_path;
};

/// One peer's part in a network game. The host settles each tick's input, and every peer runs it.
class Match {
public:
  Match() = default;
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  virtual ~Match() = default;

  /// Once a frame: receives, corrects, runs the ticks that are due, and sends. The call in which
  /// the session appears asks nothing of `player`.
  virtual void update(MatchPlayer& player) = 0;
  /// Host: begins with those who are there.
  virtual void begin_now() {}
  /// Go on updating until it has ended. When the host leaves, the match ends for everyone.
  virtual void leave() = 0;
  /// Below 0 leaves it to the engine.
  virtual void set_input_delay(int ticks) = 0;

  [[nodiscard]] virtual const MatchStatus& status() const = 0;
  /// Null until the match begins, and then always the same. Once the match has ended, its world is
  /// at the last confirmed tick and its recording is finished.
  [[nodiscard]] virtual Session* session() = 0;
  /// Why the match ended early, if it did.
  [[nodiscard]] virtual const Result<>& outcome() const = 0;
  [[nodiscard]] virtual const std::optional<DesyncReport>& desync() const = 0;
  /// Who came and went, and warnings, since the last call.
  [[nodiscard]] virtual Diagnostics take_reports() = 0;
};

/// For the handshake of a match's transport.
[[nodiscard]] NetIdentity match_identity(const Fingerprint& game);

/// All that a match needs from outside. The references must outlive it.
struct MatchMeans {
  const Game& game;
  FileSystem& files;
  CheckedTransport& transport;
  NetClock clock;
};

/// Fails if the game cannot be started.
[[nodiscard]] Result<std::unique_ptr<Match>> host_match(const MatchMeans& means,
                                                        MatchOptions options);
[[nodiscard]] Result<std::unique_ptr<Match>> join_match(const MatchMeans& means,
                                                        MatchOptions options,
                                                        const NetAddress& host);

}  // namespace tw
