#include <algorithm>

#include <tickwork/timeline/random_input.hpp>
#include <tickwork/timeline/shrink.hpp>

#include "host.hpp"
#include "system.hpp"

namespace tw {
namespace {

constexpr std::int64_t default_soak_runs = 10;
constexpr std::int64_t default_soak_seconds = 300;

struct SoakFailure {
  Diagnostic problem;
  Replay replay;  ///< Ends with the tick that failed.

  /// The message holds the tick and values, which shrinking changes.
  [[nodiscard]] bool is_like(const SoakFailure& other) const {
    return problem.code == other.problem.code && problem.place == other.problem.place;
  }
};

std::string pack_problem(const Diagnostic& problem) {
  return to_string(Json::array(
      {problem.code, problem.message, problem.remedy, problem.place.file, problem.place.line}));
}

Diagnostic unpack_problem(std::string_view text) {
  const Json parts = parse_json(text, "").value();
  const auto part = [&](std::size_t index) { return parts.at(index).as_string(); };
  return {.code = part(0),
          .message = part(1),
          .remedy = part(2),
          .place = {.file = part(3), .line = static_cast<int>(parts.at(4).as_int64())}};
}

/// Each game runs apart from this program and is recorded, so that even a crash leaves its input.
class Soak {
public:
  Soak(const Host& host, int players)
      : host_(host),
        options_(host.options),
        game_(linked_game(host, {.shuffle_seed = options_.shuffle_messages})),
        players_(players),
        scratch_path_(own_file(host, concat({"soak-", process_number(), ".twreplay"}))) {}
  ~Soak() { host_.console.check(host_.files.remove(scratch_path_)); }
  Soak(const Soak&) = delete;
  Soak& operator=(const Soak&) = delete;

  Result<> run() {
    const std::int64_t runs = options_.runs.value_or(default_soak_runs);
    const std::int64_t ticks =
        options_.ticks.value_or(default_soak_seconds * host_.content.settings.tick_rate);
    std::int64_t done = 0;
    for (; (runs == 0 || done < runs) && !interrupted(); ++done) {
      seed_ = options_.seed.value_or(0) + static_cast<std::uint64_t>(done);
      host_.console.show_progress({"game ", done + 1, ", seed ", seed_});
      RandomInput input(host_.content, seed_, players_);
      auto found = attempt(ticks, false, [&](Session& session) { return session.advance(input); });
      if (!found) return failure(found.error());
      if (interrupted()) break;
      if (*found) return shrink_and_keep(std::move(**found));
    }
    host_.console.members().member("runs", done).member("ticks", done * ticks);
    host_.console.say({"No failure in ", done, " games of ", ticks, " ticks"});
    if (done < runs) return failure(interruption());
    return {};
  }

private:
  using Advance = std::function<Result<>(Session&)>;

  [[nodiscard]] Result<> play(std::int64_t ticks, const Advance& advance) const {
    const std::unique_ptr<SyncTest> sync_test = make_sync_test(options_.sync_test, game_);
    const auto session = Session::play(game_, host_.files,
                                       {.seed = seed_,
                                        .scene = options_.scene,
                                        .load_path = options_.load,
                                        .record_path = scratch_path_,
                                        .stepper = sync_test.get()});
    if (!session) return failure(session.error());
    for (std::int64_t tick = 0; tick < ticks && !interrupted(); ++tick) {
      if (Result<> stepped = advance(**session); !stepped) return stepped;
      for (Diagnostic& report : (*session)->take_reports()) {
        if (report.severity == Severity::error) return failure(std::move(report));
      }
    }
    return {};
  }

  /// An error means that the game could not even start.
  Result<std::optional<SoakFailure>> attempt(std::int64_t ticks, bool quiet,
                                             const Advance& advance) {
    if (Result<> removed = host_.files.remove(scratch_path_); !removed)
      return failure(removed.error());
    const Result<IsolatedOutcome> outcome = run_isolated(
        [&] {
          try {
            const Result<> played = play(ticks, advance);
            return played ? std::string() : pack_problem(played.error());
          } catch (const Fault& fault) {
            return pack_problem(fault.diagnostic());
          }
        },
        quiet);
    if (!outcome) return failure(outcome.error());
    if (outcome->crash.empty() && outcome->output.empty()) return std::nullopt;
    Diagnostic problem =
        outcome->crash.empty()
            ? unpack_problem(outcome->output)
            : Diagnostic{.code = "soak.crash", .message = "the game crashed: " + outcome->crash};
    Result<Replay> replay = read_replay(host_.files, scratch_path_);
    if (!replay) return failure(std::move(problem));
    return SoakFailure{std::move(problem), std::move(*replay)};
  }

  void shrink(SoakFailure& best) {
    std::vector<TickInput> inputs;
    inputs.reserve(static_cast<std::size_t>(best.replay.inputs.size()));
    for (std::int64_t index = 0; index < best.replay.inputs.size(); ++index) {
      inputs.push_back(best.replay.inputs.at(index));
    }
    const auto fails_after =
        [&](std::span<const TickInput> candidate) -> std::optional<std::int64_t> {
      if (host_.console.progress_due()) {
        host_.console.show_progress({"shrinking: ", best.replay.inputs.size(), " ticks"});
      }
      std::size_t next = 0;
      auto found = attempt(std::ssize(candidate), true,
                           [&](Session& session) { return session.advance(candidate[next++]); });
      if (!found || !*found || !(*found)->is_like(best)) return std::nullopt;
      best = std::move(**found);
      return best.replay.inputs.size();
    };
    // `best` follows each success, with its recording, so the result itself is not needed.
    [[maybe_unused]] const std::vector<TickInput> shrunk =
        shrink_inputs(std::move(inputs),
                      {.fails_after = fails_after, .keep_going = [] { return !interrupted(); }});
  }

  Result<> shrink_and_keep(SoakFailure found) {
    const std::int64_t full_ticks = found.replay.inputs.size();
    host_.console.say({"Seed ", seed_, " failed after ", full_ticks, " ticks"});
    shrink(found);
    found.replay.fault = found.problem.message;
    const std::string path = options_.record.empty()
                                 ? own_file(host_, concat({"soak/seed-", seed_, ".twreplay"}))
                                 : options_.record;
    host_.console.report(found.problem);
    if (Result<> written = write_replay(host_.files, path, found.replay); !written) return written;
    const std::int64_t ticks = found.replay.inputs.size();
    JsonWriter& members = host_.console.members();
    members.member("seed", seed_).member("ticks", ticks).member("unshrunk_ticks", full_ticks);
    members.member("recording", path);
    host_.console.say({"Shrunk to ", ticks, " ticks. See it with: tickwork replay ",
                       shell_word(options_.project), " ", shell_word(path), repeated_flags()});
    return {};
  }

  /// Those without which the replay would not fail.
  [[nodiscard]] std::string repeated_flags() const {
    std::string flags;
    if (options_.sync_test == SyncMode::rollback) flags += " --sync-test";
    if (options_.sync_test == SyncMode::save) flags += " --sync-test=save";
    if (options_.shuffle_messages)
      flags += concat({" --shuffle-messages ", *options_.shuffle_messages});
    return flags;
  }

  const Host& host_;
  const PlayerOptions& options_;
  Game game_;
  int players_;
  std::string scratch_path_;
  std::uint64_t seed_ = 0;
};

}  // namespace

Result<> soak_job(const Host& host) {
  return player_count(host).and_then([&](int players) { return Soak(host, players).run(); });
}

}  // namespace tw
