#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tickwork/build/report.hpp>
#include <tickwork/child_process/file_lock.hpp>

#include "disk.hpp"

namespace tw::build {

/// The stamp that each path will have once a job has published.
using Witnesses = std::map<std::string, std::uint64_t>;

/// A project's jobs, in .tickwork/jobs. Each has a small file with its state, a file with its
/// report once that is known, and a lock that is held for as long as it runs.
class Journal {
public:
  Journal(Disk& disk, const std::string& project);

  /// The same for the same request ID. Without one, it is new.
  [[nodiscard]] static std::string job_id_for(std::string_view request_id);

  /// Enters a job, which counts as running until the lock that this returns is destroyed. Null if
  /// the job is there already.
  [[nodiscard]] Result<std::unique_ptr<FileLock>> begin(const std::string& job,
                                                        std::uint64_t parameters);
  [[nodiscard]] Result<> note_state(const std::string& job, JobState state,
                                    std::string_view progress, const Witnesses& witnesses = {});
  [[nodiscard]] Result<> note_report(const BuildReport& report);

  [[nodiscard]] Result<BuildReport> find(std::string_view job);
  [[nodiscard]] std::vector<std::string> list();

private:
  [[nodiscard]] std::string path(std::string_view job, std::string_view extension) const;
  [[nodiscard]] Result<BuildReport> read_report(std::string_view job);
  void forget_old_jobs();

  Disk& disk_;
  std::string folder_;
  std::string parameters_;
};

}  // namespace tw::build
