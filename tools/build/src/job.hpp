#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

#include <tickwork/build/service.hpp>

#include "disk.hpp"
#include "journal.hpp"
#include "publication.hpp"

namespace tw::build {

/// Thrown to end a job whose reason is already in its report.
struct Halt {};

class Stopwatch {
public:
  [[nodiscard]] double elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// One request being worked on: what its steps may use, and where they tell what happened. Any
/// thread may call it.
class Job {
public:
  Job(BuildRequest request, const BuildServiceOptions& options);

  const BuildRequest request;
  const BuildServiceOptions& options;
  const std::string id;
  const std::string project;      ///< A full path.
  const std::string work_folder;  ///< Its .tickwork.
  Disk disk;

  /// Enters it in the journal. False if it is there already, and must not run.
  [[nodiscard]] Result<bool> begin();
  /// Does the work, whatever that throws, and ends the job.
  void run(const std::function<void(Job&)>& work);

  void cancel() { cancel_.request_stop(); }
  [[nodiscard]] std::stop_token cancel_token() const { return cancel_.get_token(); }
  [[nodiscard]] bool is_cancelled() const;
  /// Halts if it was cancelled, or has an error.
  void check() const;
  [[nodiscard]] BuildReport wait(int timeout_ms) const;
  [[nodiscard]] bool is_over() const;

  void enter(JobState state);
  void show_progress(std::string progress);
  void add_step(BuildStep step);
  void add_diagnostics(const Diagnostics& diagnostics);
  /// Forgets all that has been reported, if the cause was an edit in the middle of the work.
  [[nodiscard]] bool start_over_after_edit();
  void edit_report(const std::function<void(BuildReport&)>& edit);
  /// The last thing that a job does. The report takes its paths from `paths`.
  void publish(Publication& publication, const BuildReport& paths);

  /// How messages name a file of the project.
  [[nodiscard]] std::string shown(std::string_view path) const;
  [[nodiscard]] std::string installation() const;
  [[nodiscard]] int parallel_steps() const;

private:
  void announce(bool must_note);
  void conclude();

  Journal journal_;
  std::unique_ptr<FileLock> running_;
  std::stop_source cancel_;
  Stopwatch stopwatch_;
  std::mutex announcing_;
  double noted_ms_ = 0;
  mutable std::mutex mutex_;
  mutable std::condition_variable ended_;
  BuildReport report_;
  std::unique_ptr<BuildReport> published_;
};

}  // namespace tw::build
