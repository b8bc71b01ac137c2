#include "recordings.hpp"

#include <cstdlib>
#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/sdk/engine_build.hpp>

#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::size_t max_recording_bytes = std::size_t{1} << 30U;

std::string last_run_file() {
  const char* const chosen = std::getenv("TICKWORK_LAST_RUN");
  return chosen != nullptr ? chosen : join_path(this_engine_build().folder, "last-run");
}

/// Shorter to read when it lies under the current folder.
std::string shown_path(const std::string& full) {
  const std::string here = host::real_path(".") + "/";
  if (full + "/" == here) return ".";
  return full.starts_with(here) ? full.substr(here.size()) : full;
}

}  // namespace

std::string recording_path(std::string_view project, int age) {
  return join_path(project, age == 0 ? ".tickwork/last.twreplay"
                                     : concat({".tickwork/last-", age, ".twreplay"}));
}

Result<> keep_last_recording(FileSystem& files, std::string_view project) {
  if (!files.exists(recording_path(project))) return {};
  const Result<std::string> last = files.read(recording_path(project), max_recording_bytes);
  if (!last) return failure(last.error());
  if (files.read(recording_path(project, 1), last->size()) == *last) return {};
  for (int age = kept_recordings - 1; age > 0; --age) {
    if (!files.exists(recording_path(project, age))) continue;
    Result<> moved = files.rename(recording_path(project, age), recording_path(project, age + 1));
    if (!moved) return moved;
  }
  return files.write_atomically(recording_path(project, 1), *last);
}

Result<RecordingSlot> claim_recording(std::string_view project) {
  for (int rival = 0;; ++rival) {
    const std::string name = rival == 0 ? "last" : concat({"parallel-", rival});
    const std::string stem = join_path(project, ".tickwork/" + name);
    auto lock = std::make_unique<FileLock>(stem + ".lock");
    if (!lock->try_lock()) continue;
    const Result<> kept =
        rival == 0 ? keep_last_recording(real_file_system(), project) : Result<>{};
    if (!kept) return failure(kept.error());
    return RecordingSlot{stem + ".twreplay", std::move(lock)};
  }
}

void remember_run(const LastRun& run) {
  // A zero byte parts them, since a path can hold anything else.
  const std::string text = host::real_path(run.project) + '\0' + host::real_path(run.recording);
  std::ignore = real_file_system().write_atomically(last_run_file(), text);
}

std::optional<LastRun> last_run() {
  const std::string text = real_file_system().read(last_run_file(), 1U << 16U).value_or("");
  const std::size_t cut = text.find('\0');
  if (cut == std::string::npos) return std::nullopt;
  return LastRun{shown_path(text.substr(0, cut)), shown_path(text.substr(cut + 1))};
}

std::string likely_project(const std::string& file) {
  for (std::string folder = host::real_path(file); folder != parent_path(folder);) {
    folder = std::string(parent_path(folder));
    if (is_project(folder)) return shown_path(folder);
  }
  return is_project(".") ? "." : last_run().value_or(LastRun{"."}).project;
}

}  // namespace tw::cli
