#include <algorithm>
#include <iterator>

#include <tickwork/timeline/save.hpp>
#include <tickwork/timeline/session.hpp>
#include <tickwork/timeline/writers.hpp>

#include "input_codec.hpp"
#include "keyframes.hpp"
#include "recorder.hpp"
#include "replay_check.hpp"

namespace tw {
namespace {

/// A jump back by no more than this is taken to be one of many.
constexpr std::int64_t stepping_back_ticks = 16;
/// A session whose reports nobody collects must not grow for ever.
constexpr std::size_t max_kept_reports = 1000;

Diagnostic fault_is_gone(const Replay& replay) {
  return {.severity = Severity::note,
          .code = "replay.fault_gone",
          .message = "the recorded game failed here, but this one did not: " + replay.fault,
          .place = {.file = replay.path}};
}

Diagnostic session_broken() {
  return {.code = "session.broken",
          .message = "the game cannot go on or be saved, because its last tick failed",
          .remedy = "Go back to an earlier tick, or load a save."};
}

}  // namespace

Session::Session(const Game& game, FileSystem& files, SessionOptions options)
    : game_(game),
      files_(files),
      options_(std::move(options)),
      world_(
          {.seed = options_.seed, .content = game.content, .heap_policy = options_.heap_policy}) {}

Session::~Session() = default;

Result<std::unique_ptr<Session>> Session::play(const Game& game, FileSystem& files,
                                               SessionOptions options) {
  ReplayStart start{.scene = options.scene};
  if (!options.load_path.empty()) {
    Result<std::string> save = read_save_bytes(files, options.load_path);
    if (!save) return failure(save.error());
    start = {.save = std::move(*save)};
  }
  std::unique_ptr<Session> session(new Session(game, files, std::move(options)));
  const Result<> started = session->start_world(start, session->options_.load_path);
  if (!started) return failure(started.error());
  const Result<> recording = session->begin_recording(std::move(start));
  if (!recording && !session->options_.recording_is_optional) return failure(recording.error());
  session->keep_recording(recording);
  return session;
}

Result<std::unique_ptr<Session>> Session::replay(const Game& game, FileSystem& files, Replay replay,
                                                 SessionOptions options) {
  if (const Result<> playable = require_playable(replay, game.fingerprint); !playable) {
    return failure(playable.error());
  }
  options.seed = replay.start.seed;
  std::unique_ptr<Session> session(new Session(game, files, std::move(options)));
  session->reports_ = replay_warnings(replay, game.fingerprint);
  session->is_replay_ = true;
  session->replay_ = std::move(replay);
  session->world_.snapshot(session->unstarted_);
  if (const Result<> started = session->start_replay(); !started) return failure(started.error());
  return session;
}

Result<> Session::start_replay() {
  if (Result<> started = start_world(replay_.start, replay_.path); !started) return started;
  const std::uint64_t hash = world_.hash();
  if (tick() != replay_.start.tick || (options_.check_hashes && hash != replay_.start.hash)) {
    return failure(replay_desync(replay_, game_.fingerprint, replay_.start.tick));
  }
  if (!options_.check_hashes) {
    replay_.start.game = game_.fingerprint;
    replay_.start.hash = hash;
    replay_.short_hashes.clear();
    replay_.final_hash.reset();
  }
  begin_history();
  return {};
}

Result<> Session::start_world(const ReplayStart& start, std::string_view save_path) {
  Result<> started = start.save.empty()
                         ? game_.start(world_, start.scene)
                         : load_save(world_, game_.fingerprint, start.save, save_path);
  if (started) started = game_.prepare(world_);
  collect_reports();
  return started;
}

void Session::begin_history() {
  broken_ = false;
  newest_run_tick_ = tick();
  interventions_.clear();
  keyframes_.reset();
  if (options_.rewind_ticks > 0) {
    keyframes_ = std::make_unique<Keyframes>(world_, options_.keyframe_budget_bytes);
  }
}

Result<> Session::begin_recording(ReplayStart start) {
  start.game = game_.fingerprint;
  start.seed = world_.seed();
  start.tick = tick();
  start.hash = world_.hash();
  replay_ = {.start = std::move(start), .path = options_.record_path};
  begin_history();
  recorder_.reset();
  if (options_.record_path.empty()) return {};
  Result<std::unique_ptr<Recorder>> opened =
      Recorder::open(files_, options_.record_path, replay_.start);
  if (!opened) return failure(opened.error());
  recorder_ = std::move(*opened);
  return {};
}

void Session::keep_recording(const Result<>& written) {
  if (written) return;
  Diagnostic warning = written.error();
  warning.severity = Severity::warning;
  warning.remedy = "The game goes on, and the whole recording is written again when it ends.";
  reports_.push_back(std::move(warning));
  recorder_.reset();
}

std::int64_t Session::oldest_tick() const {
  if (!keyframes_) return tick();
  return std::max(keyframes_->first_tick(), newest_run_tick_ - options_.rewind_ticks);
}

std::size_t Session::keyframe_bytes() const { return keyframes_ ? keyframes_->size_bytes() : 0; }

Result<> Session::advance(const TickInput& input) {
  TW_ASSERT(!is_replay_, "a replay moves by seek");
  TW_ASSERT(input.commands.size() <= max_commands_per_tick);
  for (const CommandInput& command : input.commands) TW_ASSERT(command.player < max_players);
  if (broken_) return failure(session_broken());

  if (tick() < last_tick()) {
    replay_.end_at(tick());
    if (recorder_) recorder_->note_rewind(replay_.inputs.size());
    forget_what_follows();
  }
  replay_.inputs.push_back(input);
  if (recorder_) keep_recording(recorder_->write_input(input));
  return run_new_tick(input);
}

void Session::forget_what_follows() {
  newest_run_tick_ = tick();
  if (keyframes_) keyframes_->forget_after(tick());
  std::erase_if(interventions_, [this](const Intervention& each) { return each.tick > tick(); });
}

Result<> Session::advance(InputSource& source) {
  const InputStep& step = source.next(world_);
  return step.rewind ? seek(tick() - 1) : advance(step.input);
}

Result<> Session::run_new_tick(const TickInput& input) {
  world_.set_observer(options_.observer);
  Result<> stepped = options_.stepper != nullptr ? options_.stepper->step(world_, input, reports_)
                                                 : world_.step(input);
  world_.set_observer(nullptr);
  collect_reports();
  if (!stepped) {
    broken_ = true;
    fault_ = stepped.error().message;
    return stepped;
  }

  const std::uint64_t hash = world_.hash();
  if (Result<> checked = check_hash(hash); !checked) {
    broken_ = true;
    return checked;
  }
  if (tick() == last_tick() && !replay_.fault.empty()) {
    reports_.push_back(fault_is_gone(replay_));
    replay_.fault.clear();
  }
  if (std::ssize(replay_.short_hashes) < tick() - replay_.start.tick) {
    replay_.short_hashes.push_back(short_hash(hash));
    if (recorder_) recorder_->note_hash(short_hash(hash));
  }
  newest_run_tick_ = tick();
  if (keyframes_) {
    keyframes_->forget_before(tick() - options_.rewind_ticks);
    keyframes_->offer(world_);
  }
  return {};
}

Result<> Session::check_hash(std::uint64_t hash) const {
  if (matches_recording(replay_, tick(), hash)) return {};
  return failure(replay_desync(replay_, game_.fingerprint, tick()));
}

Result<> Session::seek(std::int64_t tick) {
  const std::int64_t target = std::clamp(tick, oldest_tick(), last_tick());
  const std::int64_t known = std::min(target, newest_run_tick_);
  if (broken_ && !keyframes_) return failure(session_broken());
  if (known != this->tick() || broken_) {
    if (Result<> returned = return_to(known); !returned) return returned;
  }
  while (this->tick() < target) {
    if (Result<> ran = run_new_tick(replay_.input_of(this->tick() + 1)); !ran) return ran;
  }
  return {};
}

Result<> Session::return_to(std::int64_t target) {
  const bool stepping_back = target < tick() && tick() - target <= stepping_back_ticks;
  if (broken_ || target < tick() || keyframes_->nearest(target) > tick()) {
    keyframes_->restore(world_, target);
  }
  // Halving the way each time makes a long rewind repeat only a few ticks for each one undone.
  const auto halfway = [&] { return tick() + ((target - tick() + 1) / 2); };
  Result<> repeated;
  for (std::int64_t foothold = halfway(); repeated && tick() < target;) {
    repeated = repeat_interventions();
    if (repeated) repeated = world_.step(replay_.input_of(tick() + 1));
    if (repeated && stepping_back && tick() == foothold && tick() < target) {
      keyframes_->add_foothold(world_);
      foothold = halfway();
    }
  }
  forget_reports(world_);
  if (repeated) repeated = check_hash(world_.hash());
  if (repeated) repeated = repeat_interventions();
  broken_ = !repeated;
  return repeated;
}

Result<> Session::repeat_interventions() {
  for (const Intervention& each : interventions_) {
    if (each.tick != tick()) continue;
    if (Result<> changed = world_.run(each.change); !changed) return changed;
  }
  return {};
}

Result<> Session::intervene(std::function<void()> change) {
  TW_ASSERT(options_.rewind_ticks == all_ticks);
  if (broken_) return failure(session_broken());
  const Snapshot before = world_.snapshot();
  if (Result<> changed = world_.run(change); !changed) {
    world_.restore(before);
    return changed;
  }
  forget_what_follows();
  const auto kept_hashes = static_cast<std::size_t>(tick() - replay_.start.tick);
  replay_.short_hashes.resize(std::min(replay_.short_hashes.size(), kept_hashes));
  replay_.final_hash.reset();
  replay_.fault.clear();
  recorder_.reset();
  interventions_.push_back({tick(), std::move(change)});
  return {};
}

std::vector<std::int64_t> Session::intervention_ticks() const {
  std::vector<std::int64_t> ticks(interventions_.size());
  std::ranges::transform(interventions_, ticks.begin(), &Intervention::tick);
  return ticks;
}

Result<std::vector<std::string>> Session::writers_of(std::span<const std::string> paths) {
  const std::int64_t present = tick();
  if (broken_ || present == oldest_tick()) return std::vector<std::string>(paths.size());
  const Snapshot after = world_.snapshot();
  if (const Result<> returned = return_to(present - 1); !returned) return failure(returned.error());
  const Snapshot before = world_.snapshot();
  std::vector<std::string> writers = find_writers(world_, paths, [&] {
    world_.restore(before);
    return world_.step(replay_.input_of(present));
  });
  world_.restore(after);
  return writers;
}

Result<> Session::save(std::string_view path) {
  if (broken_) return failure(session_broken());
  return write_save(files_, path, world_, game_.fingerprint);
}

Result<> Session::load(std::string_view path) {
  Result<std::string> save = read_save_bytes(files_, path);
  if (!save) return failure(save.error());
  return load_bytes(std::move(*save), path);
}

Result<> Session::load_bytes(std::string save, std::string_view label) {
  TW_ASSERT(!is_replay_, "a replay cannot load a save");
  TW_ASSERT(!save.empty());
  ReplayStart start{.save = std::move(save)};
  if (Result<> loaded = start_world(start, label); !loaded) return loaded;
  keep_recording(begin_recording(std::move(start)));
  return {};
}

Result<> Session::amend(Result<> (*change)(World& world)) {
  if (broken_) return failure(session_broken());
  const Snapshot before = world_.snapshot();
  Result<> amended =
      change(world_)
          .and_then([&] { return encode_save(world_, game_.fingerprint, SaveForm::binary); })
          .and_then([&](std::string save) { return load_bytes(std::move(save), "the game"); });
  if (!amended) world_.restore(before);
  return amended;
}

Result<> Session::rerun(std::int64_t tick) {
  TW_ASSERT(is_replay_, "live play changes by amend");
  options_.check_hashes = false;
  world_.restore(unstarted_);
  keyframes_.reset();
  broken_ = true;
  return start_replay().and_then([&] { return seek(tick); });
}

Result<> Session::finish() {
  if (!interventions_.empty()) {
    const std::int64_t last_untouched = interventions_.front().tick;
    interventions_.clear();
    broken_ = true;  // So that the world is restored even if it is at that tick.
    if (Result<> returned = seek(last_untouched); !returned) return returned;
  }
  if (!broken_) {
    replay_.end_at(tick());
    replay_.fault.clear();
    replay_.final_hash = world_.hash();
    forget_what_follows();
  }
  // A replay played without its hashes has none past the tick that failed.
  replay_.end_at(replay_.start.tick + std::ssize(replay_.short_hashes) + 1);
  if (broken_ && newest_run_tick_ + 1 == last_tick()) replay_.fault = fault_;
  recorder_.reset();
  if (options_.record_path.empty()) return {};
  Result<> written = write_replay(files_, options_.record_path, replay_);
  if (written || !options_.recording_is_optional) return written;
  written.error().severity = Severity::warning;
  reports_.push_back(std::move(written.error()));
  options_.record_path.clear();
  return {};
}

void Session::collect_reports() {
  for (Diagnostic& report : world_.take_reports()) {
    if (reports_.size() < max_kept_reports) reports_.push_back(std::move(report));
  }
}

Diagnostics Session::take_reports() { return std::exchange(reports_, {}); }

}  // namespace tw
