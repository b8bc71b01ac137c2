#pragma once

#include <memory>
#include <optional>
#include <string>

#include <tickwork/child_process/file_lock.hpp>
#include <tickwork/files/file_system.hpp>

// Where `run` records when it is not told, and how `replay` finds that again.

namespace tw::cli {

inline constexpr int kept_recordings = 5;

/// last.twreplay for age 0, last-1.twreplay for the run before it, and so on.
[[nodiscard]] std::string recording_path(std::string_view project, int age = 0);

/// Moves the earlier recordings along and copies the last among them. The last stays in place, so
/// that a run which fails to start loses nothing.
[[nodiscard]] Result<> keep_last_recording(FileSystem& files, std::string_view project);

/// A file that no other run will write for as long as this lasts.
struct RecordingSlot {
  std::string path;
  std::unique_ptr<FileLock> lock;
};

/// The last recording's place, unless another run of the project is using it.
[[nodiscard]] Result<RecordingSlot> claim_recording(std::string_view project);

struct LastRun {
  std::string project;
  std::string recording;
};

/// Kept in the engine's build folder, as full paths. A failure to keep it is ignored.
void remember_run(const LastRun& run);
[[nodiscard]] std::optional<LastRun> last_run();

/// The project that a file lies in, or else the one in this folder, or else the one run last.
[[nodiscard]] std::string likely_project(const std::string& file);

}  // namespace tw::cli
