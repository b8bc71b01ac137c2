#include <algorithm>
#include <chrono>

#include <tickwork/hash/hash.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/timeline/random_input.hpp>

#include "flags.hpp"
#include "inspected_play.hpp"
#include "instruments.hpp"
#include "live_reload.hpp"
#include "system.hpp"

namespace tw {
namespace {

/// How long a headless run lasts when nothing else says.
constexpr std::int64_t default_run_seconds = 60;

bool opens_window(const Host& host) {
  const PlayerOptions& options = host.options;
  if (host.frontend == nullptr || options.headless || options.state_at) return false;
  if (!options.screenshot.empty() && !has_display()) return false;
  const bool studying = options.trace || !options.trace_owners.empty() || !options.watch.empty();
  return options.job == PlayerJob::run || !studying;
}

std::uint64_t fresh_seed() {
  constexpr std::uint64_t short_enough_to_type = 1'000'000'000;
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return hash_combine(0, static_cast<std::uint64_t>(now)) % short_enough_to_type;
}

/// Players who are there, and touch nothing.
class IdleInput final : public InputSource {
public:
  explicit IdleInput(int players) {
    for (PlayerInput& player :
         std::span(step_.input.players).first(static_cast<std::size_t>(players))) {
      player.present = true;
    }
  }
  const InputStep& next(const World& /*world*/) override { return step_; }
  [[nodiscard]] std::optional<std::int64_t> length() const override { return std::nullopt; }

private:
  InputStep step_;
};

/// One run or replay, from the flags to the last line of output.
class PlayJob {
public:
  explicit PlayJob(const Host& host)
      : host_(host),
        options_(host.options),
        windowed_(opens_window(host)),
        game_(linked_game(
            host, {.drawn = windowed_ || !options_.screenshot.empty() || !options_.save.empty(),
                   .shuffle_seed = options_.shuffle_messages})),
        instruments_(host, game_) {}

  Result<> run() {
    if (!options_.screenshot.empty() && host_.frontend == nullptr) {
      return failure(wrong_call({"--screenshot needs the player that can draw"}));
    }
    Result<> outcome = options_.job == PlayerJob::replay ? open_replay() : open_live();
    if (session_ == nullptr) return outcome;
    if (LiveReload reload = make_live_reload(host_, game_, *session_)) {
      reload_ = [this, reload = std::move(reload)] {
        std::optional<Result<>> reloaded = reload();
        was_reloaded_ = was_reloaded_ || reloaded.has_value();
        return reloaded;
      };
    }
    if (outcome) outcome = play_out();
    instruments_.conclude(*session_);
    if (outcome) outcome = hand_over();
    conclude(outcome);
    return {};
  }

private:
  Result<> play_out() {
#if TICKWORK_DEVELOPMENT
    if (host_.channel != nullptr) {
      IdleInput idle(players_);
      return play_inspected(host_, game_, play(), input_ != nullptr ? *input_ : idle, windowed_);
    }
#endif
    return windowed_ ? host_.frontend->run_window(play()) : run_headless();
  }

  [[nodiscard]] SessionOptions common_options(std::int64_t rewind_ticks) {
    SessionOptions chosen{
        .record_path = options_.record,
        .rewind_ticks = options_.inspect ? all_ticks : rewind_ticks,
        .check_hashes = !options_.ignore_hashes,
        .heap_policy = options_.count_heap ? HeapPolicy::count : HeapPolicy::fail};
    if (options_.keyframe_mb) chosen.keyframe_budget_bytes = *options_.keyframe_mb << 20U;
    instruments_.attach(chosen);
    return chosen;
  }

  Result<> adopt(Result<std::unique_ptr<Session>> session) {
    if (!session) return failure(session.error());
    session_ = std::move(*session);
    first_tick_ = session_->tick();
    instruments_.flush(*session_);
    return {};
  }

  Result<> open_replay() {
    Result<Replay> replay = read_replay(host_.files, options_.replay);
    if (!replay) return failure(replay.error());
    for (const auto& tick : {options_.state_at, options_.seek}) {
      if (!tick || (*tick >= replay->start.tick && *tick <= replay->last_tick())) continue;
      return failure({.code = "replay.no_such_tick",
                      .message = concat({"the replay has no tick ", *tick, ": it runs from ",
                                         replay->start.tick, " to ", replay->last_tick()}),
                      .place = {.file = options_.replay}});
    }
    max_ticks_ = options_.ticks;
    const Result<> opened = adopt(Session::replay(game_, host_.files, std::move(*replay),
                                                  common_options(windowed_ ? all_ticks : 0)));
    return opened && options_.seek ? session_->seek(*options_.seek) : opened;
  }

  Result<> open_live() {
    const Result<int> players = player_count(host_);
    if (!players) return failure(players.error());
    ParsedScript script;
    if (!options_.input.empty() && options_.input != "random") {
      script = read_script(host_, options_.input);
      host_.console.report(script.problems);
      if (script.input == nullptr) return {};
      if (script.input->length() == 0) {
        host_.console.report({.severity = Severity::warning,
                              .code = "script.empty",
                              .message = "the script gives no input",
                              .place = {.file = options_.input}});
      }
    }
    players_ = options_.players.value_or(script.setup.players.value_or(*players));

    const Settings& settings = host_.content.settings;
    const std::int64_t window_ticks = std::int64_t{settings.rewind_seconds} * settings.tick_rate;
    const bool has_rewind_key = windowed_ && !settings.rewind_bindings.empty();
    SessionOptions chosen =
        common_options(script.rewinds ? all_ticks : (has_rewind_key ? window_ticks : 0));
    const bool by_hand = windowed_ && options_.input.empty();
    chosen.seed = options_.seed.value_or(script.setup.seed.value_or(by_hand ? fresh_seed() : 0));
    chosen.scene = options_.scene.empty() ? script.setup.scene : options_.scene;
    chosen.load_path = options_.load;
    if (windowed_ && options_.record.empty() && !options_.no_record) {
      chosen.record_path = own_file(host_, "last.twreplay");
      chosen.recording_is_optional = true;
    }
    choose_input(std::move(script.input), chosen.seed);
    return adopt(Session::play(game_, host_.files, std::move(chosen)));
  }

  void choose_input(std::unique_ptr<InputSource> script, std::uint64_t seed) {
    input_ = std::move(script);
    if (options_.input == "random") {
      input_ = std::make_unique<RandomInput>(host_.content, seed, players_);
    } else if (input_ == nullptr && !windowed_) {
      input_ = std::make_unique<IdleInput>(players_);
    }
    max_ticks_ = options_.ticks;
    if (max_ticks_ || options_.state_at || input_ == nullptr) return;
    max_ticks_ = input_->length();
    if (!max_ticks_ && !windowed_) {
      max_ticks_ = default_run_seconds * host_.content.settings.tick_rate;
    }
  }

  [[nodiscard]] Play play() {
    return {.session = *session_,
            .content = host_.content,
            .options = options_,
            .players = players_,
            .input = input_.get(),
            .max_ticks = max_ticks_,
            .keep_going =
                [this] {
                  instruments_.flush(*session_);
                  return !interrupted();
                },
            .reload = reload_};
  }

  Result<> run_headless() {
    Session& session = *session_;
    const std::int64_t stop_tick =
        options_.state_at.value_or(session.is_replay() ? session.last_tick() : all_ticks);
    for (std::int64_t step = 0; step < max_ticks_.value_or(all_ticks) && session.tick() < stop_tick;
         ++step) {
      if (interrupted()) return failure(interruption());
      if (reload_) reload_();
      Result<> stepped =
          session.is_replay() ? session.seek(session.tick() + 1) : session.advance(*input_);
      if (!stepped) return stepped;
      instruments_.flush(session);
      if (host_.console.progress_due()) host_.console.show_progress({"tick ", session.tick()});
    }
    return options_.screenshot.empty() ? Result<>() : host_.frontend->save_screenshot(play());
  }

  /// What the flags ask for of a run that reached its end.
  Result<> hand_over() {
    if (options_.state_at) {
      if (*options_.state_at != session_->tick()) {
        return failure(
            {.code = "player.no_such_tick",
             .message = concat({"the run has no tick ", *options_.state_at, ": it went from ",
                                first_tick_, " to ", session_->tick()})});
      }
      JsonWriter text(host_.console.json() ? JsonStyle::compact : JsonStyle::readable);
      JsonTextWriter state(text, {.cosmetic = !options_.no_cosmetic});
      session_->world().write(state);
      host_.console.members().key("state").raw(text.text());
      host_.console.print(text.take() + '\n');
    }
    return options_.save.empty() ? Result<>() : session_->save(options_.save);
  }

  void conclude(const Result<>& outcome) {
    Console& console = host_.console;
    console.check(outcome);
    const bool recorded = console.check(session_->finish()) && !session_->record_path().empty();
    instruments_.flush(*session_);
    const World& world = session_->world();
    JsonWriter& members = console.members();
    members.member("ticks", world.tick()).member("seed", world.seed());
    members.member("heap_allocations", world.heap_allocation_count());
    if (recorded) members.member("recording", session_->record_path());
    if (!session_->broken()) members.member("hash", to_hex(world.hash()));
    if (outcome) summarise();
    if (recorded) console.say({"Recorded in ", session_->record_path()});
  }

  void summarise() {
    const World& world = session_->world();
    const bool passed = options_.sync_test != SyncMode::off && !host_.console.failed();
    const bool checked = session_->is_replay() && !options_.ignore_hashes && !was_reloaded_;
    host_.console.say({session_->is_replay() ? "Replayed" : "Ran", " to tick ", world.tick(),
                       ", hash ", to_hex(world.hash()), checked ? "; every hash matched" : "",
                       passed ? "; the sync test passed" : "",
                       options_.count_heap
                           ? concat({"; ", world.heap_allocation_count(), " heap allocations"})
                           : ""});
  }

  const Host& host_;
  const PlayerOptions& options_;
  bool windowed_;
  Game game_;
  Instruments instruments_;
  int players_ = 1;
  std::int64_t first_tick_ = 0;
  std::optional<std::int64_t> max_ticks_;
  std::unique_ptr<InputSource> input_;
  std::unique_ptr<Session> session_;
  LiveReload reload_;
  bool was_reloaded_ = false;  ///< A replay may then have taken new hashes for its own.
};

}  // namespace

Result<> play_job(const Host& host) { return PlayJob(host).run(); }

}  // namespace tw
