#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>

namespace tw {

class Json;

enum class JobState : std::uint8_t {
  planning,
  building,  ///< Compiling and cooking, side by side.
  packaging,
  validating,
  succeeded,
  failed,
  cancelled,
  interrupted,  ///< The program that ran it died first.
};

[[nodiscard]] std::string_view to_string(JobState state);
[[nodiscard]] constexpr bool has_ended(JobState state) { return state >= JobState::succeeded; }

struct BuildStep {
  std::string kind;  ///< "compile", "shader", "cook" or "package".
  std::string name;
  bool ran = false;
  std::string reason;  ///< "src/keys.hpp changed, included by src/boss.cpp", "up to date".
  bool failed = false;
  double duration_ms = 0;
};

/// What is known of a job. Until it has ended, that is its ID, state and progress.
struct BuildReport {
  std::string job;
  JobState state = JobState::planning;
  std::string progress;  ///< "[2/5] Compiling src/boss.cpp".

  std::string revision;                       ///< A hash of all the inputs.
  std::map<std::string, std::string> tools;   ///< Each one's version.
  std::map<std::string, std::string> inputs;  ///< The hash of each source file, and of the assets.
  std::vector<BuildStep> steps;
  Diagnostics diagnostics;
  /// All that the compiler, the linker, the guards and the hooks printed, as valid UTF-8 with no
  /// colour codes.
  std::string log;
  double duration_ms = 0;

  // Full paths of what was published. Each is empty unless the job succeeded and made it.
  std::string executable;
  std::string content;
  std::string schema;
  std::string folder;
  std::string zip;
  std::string symbols;
  std::string installer;

  [[nodiscard]] bool ok() const { return state == JobState::succeeded; }
};

/// One line, with the members above and `ok`.
[[nodiscard]] std::string to_json(const BuildReport& report);
[[nodiscard]] Result<BuildReport> read_build_report(const Json& json);

}  // namespace tw
