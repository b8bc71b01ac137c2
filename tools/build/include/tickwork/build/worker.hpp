#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/build/service.hpp>

namespace tw {

struct WorkerOptions {
  /// Where it keeps its copy of each client's project between builds.
  std::string folder;
  /// The next line from the client, or nothing when the client has gone.
  std::function<std::optional<std::string>()> read_line;
  std::function<void(std::string_view line)> write_line;
  BuildServiceOptions service;
};

/// The other end of `BuildRequest::worker`: answers each line of JSON with one, until the client
/// goes, and then cancels what is left. docs/shipping.md lists the calls.
void serve_as_worker(const WorkerOptions& options);

/// The command that a user's workers.json gives this name.
[[nodiscard]] Result<std::vector<std::string>> find_worker(const std::string& workers_file,
                                                           std::string_view name);

}  // namespace tw
