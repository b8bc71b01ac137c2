// Seeking in a long replay of the arena, and the size of a longer one.

#include <algorithm>
#include <stdexcept>

#include <tickwork/bench/bench.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/gameplay/start_game.hpp>
#include <tickwork/pack/load_content.hpp>
#include <tickwork/timeline/random_input.hpp>
#include <tickwork/timeline/session.hpp>

namespace {

constexpr std::int64_t ticks_per_minute = 3600;
constexpr std::size_t keyframe_budget_bytes = 256'000'000;

template <class T>
T or_throw(tw::Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

struct RecordedArena {
  tw::Content content = tw::load_content(TICKWORK_BINARY_DIR "/bin/arena.content").value();
  tw::Game game{.content = &content,
                .fingerprint = tw::fingerprint_of(content),
                .start = [](tw::World& world, std::string_view) { return tw::start_game(world); }};
  tw::MemoryFileSystem files;

  /// One player's random input, which moves both sticks and the mouse at once.
  explicit RecordedArena(std::int64_t minutes) {
    const auto session = or_throw(tw::Session::play(game, files, {.record_path = "played"}));
    tw::RandomInput input(content, 1, 1);
    while (session->tick() < minutes * ticks_per_minute) or_throw(session->advance(input));
    or_throw(session->finish());
  }

  /// Of `World::step` alone, with no hash, over the whole replay.
  double mean_tick_ns(const tw::Replay& replay) const {
    const auto play = [&] {
      tw::World world({.seed = replay.start.seed, .content = &content});
      or_throw(tw::start_game(world));
      while (world.tick() < replay.last_tick())
        or_throw(world.step(replay.input_of(world.tick() + 1)));
    };
    return tw::bench::best_ns(play, {.runs = 2}) / static_cast<double>(replay.last_tick());
  }
};

/// From far away, so that nothing of an earlier seek helps.
double seek_ns(tw::Session& session, std::int64_t tick) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 3; ++run) {
    or_throw(session.seek((tick + (session.last_tick() / 2)) % session.last_tick()));
    const double start = tw::bench::thread_time_ns();
    or_throw(session.seek(tick));
    best = std::min(best, tw::bench::thread_time_ns() - start);
  }
  return best;
}

}  // namespace

TW_BENCH(seek) {
  RecordedArena arena(30);
  const tw::Replay replay = or_throw(tw::read_replay(arena.files, "played"));
  const auto session = or_throw(tw::Session::replay(
      arena.game, arena.files, replay,
      {.rewind_ticks = tw::all_ticks, .keyframe_budget_bytes = keyframe_budget_bytes}));
  or_throw(session->seek(session->last_tick()));

  // The stride is a prime, so the targets fall at every distance from a keyframe.
  double slowest_ns = 0;
  for (std::int64_t tick = 0; tick <= session->last_tick(); tick += 53) {
    slowest_ns = std::max(slowest_ns, seek_ns(*session, tick));
  }
  report.add({.ours = slowest_ns,
              .baseline = arena.mean_tick_ns(replay),
              .against = "one tick",
              .at_most = 120});
  report.add({.variant = "memory",
              .ours = static_cast<double>(session->keyframe_bytes()),
              .baseline = keyframe_budget_bytes,
              .unit = "bytes",
              .against = "limit"});
}

TW_BENCH(replay_size) {
  RecordedArena arena(60);
  report.add({.ours = static_cast<double>(arena.files.info("played").size_bytes),
              .baseline = 2'000'000,
              .unit = "bytes",
              .against = "limit"});
}
