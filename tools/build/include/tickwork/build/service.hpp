#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/build/report.hpp>
#include <tickwork/build/request.hpp>

namespace tw {

struct BuildServiceOptions {
  /// The SDK or build folder whose engines and importers are used. Empty for this program's.
  std::string installation;
  int parallel_steps = 0;  ///< 0 for CMAKE_BUILD_PARALLEL_LEVEL, or else one for each core.
  /// Hears each change of a job's state or progress, on one of the job's threads, one call at a
  /// time for each job. It must not wait for that job.
  std::function<void(std::string_view job, JobState state, std::string_view progress)> on_progress;
  /// Is asked before each operation on the disk, and fails it by returning false. For tests.
  std::function<bool(std::string_view verb, std::string_view path)> allow_file_operation;
};

/// Builds games: the command line, the editor and MCP are all its clients. Each job runs on threads
/// of its own, and any thread may call. Making a service is cheap, and takes no lock.
///
/// Jobs are journalled in their project, so `status` and `wait` also know those of other programs,
/// living or dead. Destroying the service cancels its own, and waits for them.
class BuildService {
public:
  explicit BuildService(BuildServiceOptions options = {});
  ~BuildService();
  BuildService(const BuildService&) = delete;
  BuildService& operator=(const BuildService&) = delete;

  /// Returns the job's ID at once.
  [[nodiscard]] Result<std::string> submit(BuildRequest request);
  [[nodiscard]] Result<BuildReport> status(std::string_view project, std::string_view job);
  /// Returns when the job has ended, or after `timeout_ms` if that is set.
  [[nodiscard]] Result<BuildReport> wait(std::string_view project, std::string_view job,
                                         int timeout_ms = -1);
  /// Returns at once. A job that is already publishing still succeeds. False if this service is not
  /// running the job.
  bool cancel(std::string_view project, std::string_view job);
  /// The IDs in the project's journal, the newest first.
  [[nodiscard]] std::vector<std::string> jobs(std::string_view project);

  /// Submits and waits. A request that is refused gives a failed report.
  [[nodiscard]] BuildReport build(BuildRequest request);

private:
  class Jobs;
  std::unique_ptr<Jobs> jobs_;
};

/// Makes the project's .tickwork folder, which tells git to ignore it, and returns its path.
[[nodiscard]] Result<std::string> make_work_folder(std::string_view project);

}  // namespace tw
