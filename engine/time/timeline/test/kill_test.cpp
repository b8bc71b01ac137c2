#ifndef _WIN32

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <thread>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.hpp"

namespace toy {
namespace {

/// What the doomed program has completed, in memory that it shares with the test.
struct Progress {
  std::atomic<std::int64_t> lap_ns;
  std::atomic<std::int64_t> saved_tick;
};

class Kills : public Fixture {
protected:
  Kills() { must(disk.create_folders(folder)); }
  ~Kills() override { std::filesystem::remove_all(folder); }

  /// Loads, records, rewinds, saves and finishes.
  void play_lap(Progress& progress, std::uint64_t seed) {
    tw::RandomInput input(content(), seed, 1);
    const auto session = must(tw::Session::play(
        game, disk, {.load_path = save_path, .record_path = replay_path, .rewind_ticks = 50}));
    for (int tick = 0; tick < 12; ++tick) {
      must(session->advance(input));
      if (tick == 6) must(session->seek(session->tick() - 2));
    }
    must(session->save(save_path));
    progress.saved_tick = session->tick();
    must(session->finish());
  }

  [[noreturn]] void live(Progress& progress, std::uint64_t seed) noexcept {
    for (;; ++seed) {
      const auto start = std::chrono::steady_clock::now();
      play_lap(progress, seed);
      progress.lap_ns = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    }
  }

  /// The first lap gives the length of one, so kills cover a whole lap on a machine of any speed.
  void kill_during_a_lap(Progress& progress, std::mt19937& random) {
    progress.lap_ns = 0;
    const std::uint64_t seed = random();
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) live(progress, seed);
    int status = 0;
    while (progress.lap_ns == 0) {
      ASSERT_EQ(waitpid(child, &status, WNOHANG), 0) << "it failed by itself";
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    const auto thousandths = static_cast<std::int64_t>(random() % 1000);
    std::this_thread::sleep_for(std::chrono::nanoseconds(progress.lap_ns * thousandths / 1000));
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << "it failed by itself";
  }

  /// How many kills fell while this file was being replaced.
  [[nodiscard]] int drafts_of(std::string_view name) const {
    const std::string prefix = tw::concat({".", name});
    return static_cast<int>(std::ranges::count_if(
        must(disk.list(folder)), [&](const auto& file) { return file.name.starts_with(prefix); }));
  }

  tw::FileSystem& disk = tw::real_file_system();
  std::string folder = tw::concat({testing::TempDir(), "tickwork kills ", getpid()});
  std::string save_path = folder + "/slot.twsave";
  std::string replay_path = folder + "/run.twreplay";
};

/// TICKWORK_KILLS sets how many.
TEST_F(Kills, after_any_kill_the_save_loads_and_the_replay_plays) {
  const char* asked = std::getenv("TICKWORK_KILLS");
  const int kills = asked != nullptr ? std::stoi(asked) : 25;
  void* shared =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(shared, MAP_FAILED);
  Progress& progress = *new (shared) Progress{};
  must(must(tw::Session::play(game, disk, {.record_path = replay_path}))->save(save_path));

  std::mt19937 random(1);
  int cut_off = 0;
  for (int round = 0; round < kills; ++round) {
    ASSERT_NO_FATAL_FAILURE(kill_during_a_lap(progress, random));
    const auto loaded = must(tw::Session::play(game, disk, {.load_path = save_path}));
    ASSERT_THAT(loaded->tick() - progress.saved_tick, testing::AnyOf(0, 10));
    progress.saved_tick = loaded->tick();
    const auto played =
        must(tw::Session::replay(game, disk, must(tw::read_replay(disk, replay_path))));
    must(played->seek(played->last_tick()));
    cut_off += played->recording().cut_off ? 1 : 0;
  }
  std::printf("%d kills: %d cut a recording off, %d fell in a save, %d in replacing a recording\n",
              kills, cut_off, drafts_of("slot"), drafts_of("run"));
  munmap(shared, sizeof(Progress));
}

}  // namespace
}  // namespace toy

#endif
