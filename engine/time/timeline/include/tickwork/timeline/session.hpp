#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/files/file_system.hpp>
#include <tickwork/state/world.hpp>
#include <tickwork/timeline/game.hpp>
#include <tickwork/timeline/input_source.hpp>
#include <tickwork/timeline/replay.hpp>

namespace tw {

class Keyframes;
class Recorder;

/// Runs each new tick in place of `World::step`, to study it: a sync test, or a watch.
class Stepper {
public:
  Stepper() = default;
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  /// On success the world is as one plain step would have left it. What the world reports in that
  /// one step stays with it, or is moved to `reports`.
  [[nodiscard]] virtual Result<> step(World& world, const TickInput& input,
                                      Diagnostics& reports) = 0;
};

struct SessionOptions {
  /// These three say how play begins. A replay has its own.
  std::uint64_t seed = 0;
  std::string scene;
  std::string load_path;

  /// Written as live play runs, and by `finish`. Empty for none.
  std::string record_path;
  /// Makes it only a warning if the recording cannot be written.
  bool recording_is_optional = false;
  /// How far behind the newest tick `seek` must reach. 0 keeps no keyframes.
  std::int64_t rewind_ticks = 0;
  /// When keyframes outgrow this they are thinned, and going back re-simulates more.
  std::size_t keyframe_budget_bytes = std::size_t{256} << 20U;
  /// False plays a replay's inputs whatever comes of them, and takes the new hashes as its own.
  bool check_hashes = true;
  HeapPolicy heap_policy = HeapPolicy::fail;
  /// These must outlive the session. Neither hears of a tick that `seek` only repeats.
  Observer* observer = nullptr;
  Stepper* stepper = nullptr;
};

inline constexpr std::int64_t all_ticks = INT64_MAX;

/// One world and its past: live play that is recorded and can be rewound, or a replay.
///
/// After an error from a tick, the world may be half-way through it. The recording holds that
/// tick's input, and a `seek` to an earlier tick makes the session usable again.
class Session {
public:
  /// `game` and `files` must outlive the session.
  [[nodiscard]] static Result<std::unique_ptr<Session>> play(const Game& game, FileSystem& files,
                                                             SessionOptions options = {});
  [[nodiscard]] static Result<std::unique_ptr<Session>> replay(const Game& game, FileSystem& files,
                                                               Replay replay,
                                                               SessionOptions options = {});
  /// Without `finish`, the recording is left as a crash would leave it.
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// The same object for the session's whole life.
  [[nodiscard]] const World& world() const { return world_; }
  /// For running ticks that are only guesses, and are not recorded. Restore the world to where it
  /// was before the session is next told to do anything.
  [[nodiscard]] World& world_for_guessing() { return world_; }
  [[nodiscard]] std::int64_t tick() const { return world_.tick(); }
  /// Whether the last tick failed.
  [[nodiscard]] bool broken() const { return broken_; }
  [[nodiscard]] bool is_replay() const { return is_replay_; }
  /// `seek` reaches from `oldest_tick` to `last_tick`.
  [[nodiscard]] std::int64_t oldest_tick() const;
  [[nodiscard]] std::int64_t last_tick() const { return replay_.last_tick(); }
  /// The last that has run to its end. Going further runs every tick on the way.
  [[nodiscard]] std::int64_t newest_run_tick() const { return newest_run_tick_; }
  [[nodiscard]] std::int64_t rewind_ticks() const { return options_.rewind_ticks; }
  [[nodiscard]] std::size_t keyframe_bytes() const;
  /// Empty if there is no file.
  [[nodiscard]] const std::string& record_path() const { return options_.record_path; }
  [[nodiscard]] const Replay& recording() const { return replay_; }

  /// Live play: runs the next tick. After a rewind, this forgets the ticks that were undone.
  [[nodiscard]] Result<> advance(const TickInput& input);
  /// The same with the source's next step, which may be one tick backwards.
  [[nodiscard]] Result<> advance(InputSource& source);
  /// Goes either way, as near to `tick` as it can reach. Each tick that runs for the first time is
  /// checked against its recorded hash, and so is the one arrived at. Stepping back a tick or a few
  /// at a time is cheap.
  [[nodiscard]] Result<> seek(std::int64_t tick);

  /// As `find_writers`, for the tick that led to the present one. Needs `rewind_ticks`.
  [[nodiscard]] Result<std::vector<std::string>> writers_of(std::span<const std::string> paths);

  /// Atomically. A path that ends in ".json" gets readable JSON, and any other binary.
  [[nodiscard]] Result<> save(std::string_view path);
  /// Live play: replaces the world, and begins the recording anew from it. After a failure the
  /// session is as it was.
  [[nodiscard]] Result<> load(std::string_view path);
  /// The same from a save's bytes. `label` stands for its path in messages.
  [[nodiscard]] Result<> load_bytes(std::string save, std::string_view label);
  /// Live play: lets `change` alter the world between ticks, and goes on as if from a save of the
  /// result, so that the new recording plays back exactly. After a failure the session is as it
  /// was.
  [[nodiscard]] Result<> amend(Result<> (*change)(World& world));
  /// A replay: after the game has changed, runs its input again from the start to `tick`, and takes
  /// the new hashes as its own. After a failure, mend the game and call it again.
  [[nodiscard]] Result<> rerun(std::int64_t tick);
  /// For a debugger: calls `change` in the world now, and again whenever time passes this tick.
  /// Done twice, it must change no more than once. The later inputs stay, but not their hashes. A
  /// replay file cannot hold the change, so `finish` goes back to here. Needs `all_ticks` of
  /// rewind.
  [[nodiscard]] Result<> intervene(std::function<void()> change);
  /// The tick of each that still stands, in order.
  [[nodiscard]] std::vector<std::int64_t> intervention_ticks() const;
  /// Ends the recording at the current tick, and rewrites its file in the finished, compact form.
  [[nodiscard]] Result<> finish();

  /// What the world reported, and warnings of the session's own, since the last call.
  [[nodiscard]] Diagnostics take_reports();

private:
  struct Intervention {
    std::int64_t tick = 0;
    std::function<void()> change;
  };

  Session(const Game& game, FileSystem& files, SessionOptions options);

  [[nodiscard]] Result<> start_world(const ReplayStart& start, std::string_view save_path);
  [[nodiscard]] Result<> start_replay();
  void begin_history();
  [[nodiscard]] Result<> begin_recording(ReplayStart start);
  void keep_recording(const Result<>& written);
  [[nodiscard]] Result<> run_new_tick(const TickInput& input);
  [[nodiscard]] Result<> return_to(std::int64_t target);
  [[nodiscard]] Result<> check_hash(std::uint64_t hash) const;
  [[nodiscard]] Result<> repeat_interventions();
  void forget_what_follows();
  void collect_reports();

  const Game& game_;
  FileSystem& files_;
  SessionOptions options_;
  World world_;
  Snapshot unstarted_;  ///< Of a replay's world.
  Replay replay_;
  bool is_replay_ = false;
  bool broken_ = false;
  std::string fault_;
  std::int64_t newest_run_tick_ = 0;
  std::unique_ptr<Keyframes> keyframes_;
  std::unique_ptr<Recorder> recorder_;
  std::vector<Intervention> interventions_;
  Diagnostics reports_;
};

}  // namespace tw
