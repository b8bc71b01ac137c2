#include <algorithm>

#include <tickwork/timeline/compare.hpp>

#include "host.hpp"
#include "system.hpp"

namespace tw {
namespace {

Result<> show_comparison(const Host& host, const Result<Comparison>& comparison) {
  if (!comparison) return failure(comparison.error());
  JsonWriter& members = host.console.members();
  if (!comparison->divergence) {
    members.key("tick").null().key("fields").begin_array().end_array();
    host.console.say({"No difference: ", comparison->summary});
    return {};
  }
  write_members(members, *comparison->divergence);
  return failure({.code = "diff.differs", .message = to_string(*comparison)});
}

/// Another build of the game, asked about one replay through its own command line.
class OtherBuild {
public:
  OtherBuild(const Host& host, const std::string& replay_path)
      : command_{
            host.options.against, "--json", "--headless", "--replay=" + replay_path,
            "--project=" + (host.options.against_project.empty() ? host.options.project
                                                                 : host.options.against_project)} {}

  /// Empty if it agrees with every hash.
  [[nodiscard]] Result<std::optional<std::int64_t>> first_mismatch(std::int64_t start_tick) const {
    const Result<Json> answer = ask({}, "replay.desync");
    if (!answer) return failure(answer.error());
    if (first_error(*answer) == nullptr) return std::nullopt;
    const Json* ticks = answer->find("ticks");
    return ticks != nullptr && ticks->fits_int64() ? ticks->as_int64() : start_tick;
  }

  /// Its answer has "state", and "writers" if any paths are given.
  [[nodiscard]] Result<Json> study(std::int64_t tick, std::span<const std::string> paths) const {
    std::vector<std::string> flags{"--ignore-hashes", "--no-cosmetic",
                                   concat({"--state-at=", tick})};
    for (const std::string& path : paths) flags.push_back("--writer-of=" + path);
    Result<Json> answer = ask(flags, {});
    if (answer && !answer->contains("state")) return failure(unusable("it gave no state"));
    return answer;
  }

private:
  static std::string text_of(const Json& object, std::string_view key) {
    const Json* value = object.find(key);
    return value != nullptr && value->is_string() ? value->as_string() : "";
  }

  static const Json* first_error(const Json& answer) {
    for (const Json& diagnostic : answer.at("diagnostics").items()) {
      if (text_of(diagnostic, "severity") == "error") return &diagnostic;
    }
    return nullptr;
  }

  [[nodiscard]] Diagnostic unusable(std::string_view cause) const {
    return {.code = "diff.other_build_failed",
            .message = concat({"the other build failed: ", cause}),
            .place = {.file = command_.front()}};
  }

  [[nodiscard]] Result<Json> ask(std::span<const std::string> flags,
                                 std::string_view expected_code) const {
    std::vector<std::string> command = command_;
    command.insert(command.end(), flags.begin(), flags.end());
    const Result<std::string> output = output_of(command);
    if (!output) return failure(output.error());
    Result<Json> answer = parse_json(*output, "");
    if (!answer || !answer->contains("diagnostics")) {
      return failure(unusable("it crashed, or is not a Tickwork player"));
    }
    const Json* error = first_error(*answer);
    if (error == nullptr || text_of(*error, "code") == expected_code) return answer;
    return failure(unusable(text_of(*error, "message")));
  }

  std::vector<std::string> command_;
};

std::vector<std::string> writers_in(const Json& answer) {
  std::vector<std::string> writers;
  if (const Json* list = answer.find("writers")) {
    for (const Json& writer : list->items()) {
      writers.push_back(writer.is_string() ? writer.as_string() : "");
    }
  }
  return writers;
}

Result<Comparison> explain_builds(Session& session, const OtherBuild& other, std::int64_t tick) {
  if (const Result<> moved = session.seek(tick); !moved) return failure(moved.error());
  const Result<Json> theirs = other.study(tick, {});
  if (!theirs) return failure(theirs.error());
  Divergence divergence{.tick = tick,
                        .fields = differing_fields(session.world().to_json({.cosmetic = false}),
                                                   theirs->at("state"))};
  const std::vector<std::string> paths = paths_of(divergence.fields);
  const Result<std::vector<std::string>> our_writers = session.writers_of(paths);
  if (!our_writers) return failure(our_writers.error());
  const Result<Json> their_writers = other.study(tick, paths);
  if (!their_writers) return failure(their_writers.error());
  credit_writers(divergence.fields, *our_writers);
  credit_writers(divergence.fields, writers_in(*their_writers));
  return Comparison{std::move(divergence),
                    concat({"this build and the other differ at tick ", tick})};
}

/// Neither build need be the one that recorded, so the other is checked against this one's hashes.
Result<Comparison> compare_builds(const Host& host, const std::string& scratch_path) {
  Result<Replay> replay = read_replay(host.files, host.options.replay);
  if (!replay) return failure(replay.error());
  const Game game = linked_game(host, {});
  const auto opened = Session::replay(game, host.files, std::move(*replay),
                                      {.rewind_ticks = all_ticks, .check_hashes = false});
  if (!opened) return failure(opened.error());
  Session& session = **opened;
  const std::int64_t start_tick = session.tick();
  Result<> played;
  while (played && session.tick() < session.last_tick()) {
    if (interrupted()) return failure(interruption());
    played = session.seek(session.tick() + 1);
  }
  // The builds may have parted before this one failed.
  Replay ours = session.recording();
  ours.end_at(start_tick + std::ssize(ours.short_hashes));
  if (const Result<> written = write_replay(host.files, scratch_path, ours); !written) {
    return failure(written.error());
  }

  const OtherBuild other(host, scratch_path);
  const Result<std::optional<std::int64_t>> tick = other.first_mismatch(start_tick);
  if (!tick) return failure(tick.error());
  if (*tick) return explain_builds(session, other, **tick);
  if (!played) return failure(played.error());
  return Comparison{.summary = concat({"the builds agree on every tick up to ", session.tick()})};
}

}  // namespace

Result<> diff_job(const Host& host) {
  const Game game = linked_game(host, {});
  const std::vector<std::string>& paths = host.options.diff;
  return show_comparison(
      host, compare_files(game, host.files, paths[0], paths[1], [] { return !interrupted(); }));
}

Result<> diff_builds_job(const Host& host) {
  const std::string scratch_path = own_file(host, concat({"diff-", process_number(), ".twreplay"}));
  const Result<Comparison> comparison = compare_builds(host, scratch_path);
  host.console.check(host.files.remove(scratch_path));
  return show_comparison(host, comparison);
}

}  // namespace tw
