#include <algorithm>

#include <tickwork/timeline/compare.hpp>

#include "replay_check.hpp"

namespace tw {
namespace {

/// One of the two files, opened: a replay that plays whatever its hashes say, or a loaded save.
struct Side {
  std::unique_ptr<Session> session;
  std::optional<Replay> recorded;
  std::string name;

  [[nodiscard]] bool agrees_with_recording() const {
    return !recorded || matches_recording(*recorded, session->tick(), session->world().hash());
  }
};

Result<std::unique_ptr<Session>> play_regardless(const Game& game, FileSystem& files,
                                                 const Replay& replay) {
  return Session::replay(game, files, replay, {.rewind_ticks = 1, .check_hashes = false});
}

Result<Side> open_side(const Game& game, FileSystem& files, const std::string& path) {
  const Result<std::string> bytes = files.read(path, max_replay_bytes);
  if (!bytes) return failure(bytes.error());
  Side side{.name = path};
  if (looks_like_replay(*bytes)) {
    Result<Replay> replay = decode_replay(*bytes, path);
    if (!replay) return failure(replay.error());
    side.recorded = std::move(*replay);
  }
  Result<std::unique_ptr<Session>> session = side.recorded
                                                 ? play_regardless(game, files, *side.recorded)
                                                 : Session::play(game, files, {.load_path = path});
  if (!session) return failure(session.error());
  side.session = std::move(*session);
  return side;
}

Result<> seek_both(Side& first, Side& second, std::int64_t tick) {
  for (Side* side : {&first, &second}) {
    if (Result<> moved = side->session->seek(tick); !moved) {
      moved.error().message = concat({"in ", side->name, ": ", moved.error().message});
      return moved;
    }
  }
  return {};
}

Result<Comparison> explain_states(Side& first, Side& second, std::string_view aside) {
  Divergence divergence{
      .tick = std::min(first.session->tick(), second.session->tick()),
      .fields = differing_fields(first.session->world().to_json({.cosmetic = false}),
                                 second.session->world().to_json({.cosmetic = false}))};
  for (Side* side : {&first, &second}) {
    const auto writers = side->session->writers_of(paths_of(divergence.fields));
    if (!writers) return failure(writers.error());
    credit_writers(divergence.fields, *writers);
  }
  std::string summary =
      concat({first.name, " and ", second.name, " differ at tick ", divergence.tick, aside});
  return Comparison{std::move(divergence), std::move(summary)};
}

/// For the same play, recorded by builds or machines that disagreed.
Comparison explain_recordings(const Side& agreeing, const Side& other) {
  const std::int64_t tick = agreeing.session->tick();
  return {Divergence{.tick = tick},
          concat({"the two recorded different hashes for the same play at tick ", tick,
                  ". This build agrees with ", agreeing.name,
                  ": to see the fields, compare it (--against) with the build that recorded ",
                  other.name})};
}

bool inputs_differ(const Side& first, const Side& second, std::int64_t tick) {
  if (!first.recorded || !second.recorded) return false;
  if (tick <= std::max(first.recorded->start.tick, second.recorded->start.tick)) return false;
  return first.recorded->input_of(tick) != second.recorded->input_of(tick);
}

Result<Comparison> compare_sides(Side& first, Side& second, const KeepGoing& keep_going) {
  const std::int64_t from = std::max(first.session->tick(), second.session->tick());
  const std::int64_t to = std::min(first.session->last_tick(), second.session->last_tick());
  for (std::int64_t tick = from; tick <= std::max(from, to); ++tick) {
    if (keep_going && !keep_going()) {
      return failure(
          {.code = "diff.interrupted", .message = concat({"interrupted at tick ", tick})});
    }
    if (const Result<> moved = seek_both(first, second, tick); !moved)
      return failure(moved.error());
    if (first.session->world().hash() != second.session->world().hash()) {
      return explain_states(first, second,
                            inputs_differ(first, second, tick) ? ", as do their inputs" : "");
    }
    if (!first.recorded || !second.recorded) continue;
    if (const bool agrees = first.agrees_with_recording();
        agrees != second.agrees_with_recording()) {
      return agrees ? explain_recordings(first, second) : explain_recordings(second, first);
    }
  }
  if (first.recorded && second.recorded &&
      first.session->last_tick() != second.session->last_tick()) {
    const Side& shorter = first.session->last_tick() == to ? first : second;
    return Comparison{Divergence{.tick = to + 1},
                      concat({"the two are the same up to tick ", to, ", where ", shorter.name,
                              " ends and the other goes on"})};
  }
  return Comparison{.summary = from == to
                                   ? concat({"the two are the same at tick ", to})
                                   : concat({"the two are the same from tick ", from, " to ", to})};
}

}  // namespace

std::string to_string(const Comparison& comparison) {
  if (!comparison.divergence || comparison.divergence->fields.empty()) return comparison.summary;
  return comparison.summary + ":" + list_causes(*comparison.divergence);
}

Result<Comparison> compare_files(const Game& game, FileSystem& files, const std::string& first_path,
                                 const std::string& second_path, const KeepGoing& keep_going) {
  Result<Side> first = open_side(game, files, first_path);
  if (!first) return failure(first.error());
  Result<Side> second = open_side(game, files, second_path);
  if (!second) return failure(second.error());
  return compare_sides(*first, *second, keep_going);
}

Result<Comparison> compare_games(const Game& first, std::string first_name, const Game& second,
                                 std::string second_name, FileSystem& files, const Replay& replay,
                                 const KeepGoing& keep_going) {
  auto first_session = play_regardless(first, files, replay);
  if (!first_session) return failure(first_session.error());
  auto second_session = play_regardless(second, files, replay);
  if (!second_session) return failure(second_session.error());
  Side first_side{.session = std::move(*first_session), .name = std::move(first_name)};
  Side second_side{.session = std::move(*second_session), .name = std::move(second_name)};
  return compare_sides(first_side, second_side, keep_going);
}

}  // namespace tw
