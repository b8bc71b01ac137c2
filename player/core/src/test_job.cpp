#include <algorithm>
#include <iterator>

#include <tickwork/files/path.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/trace_log.hpp>
#include <tickwork/timeline/compare.hpp>

#include "golden.hpp"
#include "host.hpp"
#include "system.hpp"

namespace tw {
namespace {

bool is_script(std::string_view name) { return name.ends_with(".input"); }

/// One script or replay in a project's tests/.
class GoldenTest {
public:
  GoldenTest(const Host& host, const Game& game, const std::string& name)
      : host_(host),
        game_(game),
        path_(join_path(host.options.project, "tests/" + name)),
        stem_(join_path(host.options.project, "tests/golden/" + name)),
        stored_(has_golden(host.files, stem_)) {}

  /// "passed", "updated" or "failed".
  std::string_view run() {
    const Result<GoldenRun> played = play();
    Result<std::string_view> verdict = played.and_then([this](auto& run) { return judge(run); });
    if (!verdict) problems_.push_back(verdict.error());
    for (Diagnostic& problem : problems_) {
      if (problem.place.file != path_) problem.message = path_ + ": " + problem.message;
    }
    host_.console.report(problems_);
    return has_errors(problems_) ? "failed" : *verdict;
  }

private:
  Result<std::unique_ptr<Session>> open(SessionOptions options) {
    if (!is_script(path_)) {
      // With nothing else stored, a replay's own hashes are what it is compared with.
      options.check_hashes = !stored_ && !host_.options.update;
      return read_replay(host_.files, path_).and_then([&](Replay replay) {
        return Session::replay(game_, host_.files, std::move(replay), options);
      });
    }
    script_ = read_script(host_, path_);
    if (script_.input == nullptr) {
      problems_.assign(script_.problems.begin(), script_.problems.end() - 1);
      return failure(script_.problems.back());
    }
    options.seed = script_.setup.seed.value_or(0);
    options.scene = script_.setup.scene;
    options.rewind_ticks = script_.rewinds ? all_ticks : 0;
    return Session::play(game_, host_.files, options);
  }

  Result<GoldenRun> play() {
    TraceLog trace({.level = TraceLevel::messages});
    const Result<std::unique_ptr<Session>> opened = open({.observer = &trace});
    if (!opened) return failure(opened.error());
    Session& session = **opened;
    const std::int64_t steps =
        session.is_replay() ? session.last_tick() - session.tick() : *script_.input->length();
    Result<> played;
    for (std::int64_t step = 0; played && step < steps; ++step) {
      if (interrupted()) return failure(interruption());
      played =
          session.is_replay() ? session.seek(session.tick() + 1) : session.advance(*script_.input);
    }
    if (played) played = session.finish();
    std::ranges::copy_if(
        session.take_reports(), std::back_inserter(problems_),
        [](const Diagnostic& report) { return !report.code.starts_with("replay."); });
    if (!played) return failure(played.error());

    JsonWriter text(JsonStyle::readable);
    JsonTextWriter state(text, {.cosmetic = false});
    session.world().write(state);
    GoldenRun run{
        .trace = trace.take(), .state = text.take() + '\n', .replay = session.recording()};
    // A stored run is meant to outlast edits to the source.
    run.replay.start.game.source = 0;
    return run;
  }

  Result<std::string_view> judge(const GoldenRun& run) const {
    if (has_errors(problems_)) return "failed";
    Result<> same;
    if (stored_) {
      same = compare_with_golden(host_.files, stem_, run);
    } else if (is_script(path_) || host_.options.update) {
      same = failure({.code = "test.nothing_stored",
                      .message = "nothing is stored to compare this test with",
                      .remedy = "Run the tests with --update, and commit tests/golden/.",
                      .place = {.file = path_}});
    }
    if (!same && host_.options.update) {
      return write_golden(host_.files, stem_, run).map([] { return std::string_view("updated"); });
    }
    if (same && host_.options.shuffle_messages) same = try_shuffled(run.replay);
    return same.map([] { return std::string_view("passed"); });
  }

  /// The trace shows the order of delivery, so only states are compared.
  Result<> try_shuffled(const Replay& replay) const {
    const Game shuffled = linked_game(host_, {.shuffle_seed = host_.options.shuffle_messages});
    const Result<Comparison> comparison =
        compare_games(game_, "the plain run", shuffled, "the one with shuffled messages",
                      host_.files, replay, [] { return !interrupted(); });
    if (!comparison) return failure(comparison.error());
    if (!comparison->divergence) return {};
    return failure({.code = "test.message_order",
                    .message = to_string(*comparison),
                    .remedy = "Make the result the same in any order of one tick's messages, or "
                              "use send() where the order is meant.",
                    .place = {.file = path_}});
  }

  const Host& host_;
  const Game& game_;
  std::string path_;
  std::string stem_;
  bool stored_;
  ParsedScript script_;
  Diagnostics problems_;
};

}  // namespace

Result<> test_job(const Host& host) {
  const std::string folder = join_path(host.options.project, "tests");
  const std::string& filter = host.options.filter;
  std::vector<std::string> names = files_under(host.files, folder);
  std::erase_if(names, [&](const std::string& name) {
    return name.starts_with("golden/") || name.find(filter) == std::string::npos ||
           (!is_script(name) && !name.ends_with(".twreplay"));
  });
  if (names.empty()) {
    return failure({.code = "test.none",
                    .message = filter.empty() ? "there are no tests"
                                              : "no test has '" + filter + "' in its name",
                    .remedy = "A test is an input script (*.input) or a replay (*.twreplay) here.",
                    .place = {.file = folder}});
  }

  const Game game = linked_game(host, {});
  Json verdicts = Json::array();
  std::size_t failed_count = 0;
  for (const std::string& name : names) {
    if (interrupted()) return failure(interruption());
    const std::string_view verdict = GoldenTest(host, game, name).run();
    if (verdict == "failed") ++failed_count;
    host.console.say({verdict, " ", name});
    verdicts.push_back(Json::object({{"name", name}, {"result", verdict}}));
  }
  host.console.members().member("tests", verdicts);
  host.console.say({names.size() - failed_count, " of ", names.size(), " passed"});
  return {};
}

}  // namespace tw
