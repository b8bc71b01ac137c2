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
  std::atomic<bool> begun;
  std::atomic<std::int64_t> saved_tick;
};

class Kills : public Fixture {
protected:
  Kills() { must(disk.create_folders(folder)); }
  ~Kills() override { std::filesystem::remove_all(folder); }

  /// Loads, records, rewinds, saves and finishes, over and over.
  [[noreturn]] void live(Progress& progress, std::uint64_t seed) noexcept {
    tw::RandomInput input(content(), seed, 1);
    for (progress.begun = true;;) {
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
  }

  void kill_after(std::chrono::microseconds delay, Progress& progress, std::uint64_t seed) {
    progress.begun = false;
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) live(progress, seed);
    while (!progress.begun) std::this_thread::sleep_for(std::chrono::microseconds(100));
    std::this_thread::sleep_for(delay);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << "it failed by itself";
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
    ASSERT_NO_FATAL_FAILURE(
        kill_after(std::chrono::microseconds(random() % 30'000), progress, round));
    const auto loaded = must(tw::Session::play(game, disk, {.load_path = save_path}));
    ASSERT_THAT(loaded->tick() - progress.saved_tick, testing::AnyOf(0, 10));
    progress.saved_tick = loaded->tick();
    const auto played =
        must(tw::Session::replay(game, disk, must(tw::read_replay(disk, replay_path))));
    must(played->seek(played->last_tick()));
    cut_off += played->recording().cut_off ? 1 : 0;
  }
  EXPECT_GT(cut_off, 0);
  std::printf("%d kills: %d left a cut-off recording, and %d saves were completed\n", kills,
              cut_off, static_cast<int>(progress.saved_tick / 10));
  munmap(shared, sizeof(Progress));
}

}  // namespace
}  // namespace toy

#endif
