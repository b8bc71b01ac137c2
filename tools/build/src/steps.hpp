#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "code_snapshot.hpp"
#include "recipe.hpp"

namespace tw::build {

/// One run of a tool, in the folder that holds the snapshot. Relative paths start there.
struct Step {
  std::string kind = "compile";
  std::string name;
  std::string activity;  ///< "Compiling src/boss.cpp".
  Words command;
  Words inputs;
  std::string output;
  /// The tool writes the files that it read to the output's path and ".d", as a rule for make.
  bool lists_inputs = false;
  /// The output is what the tool prints.
  bool prints_output = false;
  /// Turns what a tool printed into diagnostics, if it is not in a compiler's form.
  std::function<Diagnostics(std::string_view printed)> read_problems;
};

/// Steps that each need the one before.
using Chain = std::vector<Step>;

/// Runs the steps whose command, inputs or output are not as they last left them, and says why.
/// The project's files count by content. The engine's and the system's count by size and time.
class StepRunner {
public:
  StepRunner(Job& job, const CodeSnapshot& code, std::string folder);

  /// Side by side, and each as far as it can, so that one build reports every file's errors. Then
  /// it halts the job if one failed.
  void run(const std::vector<Chain>& chains);

  /// What this step read is left out of later steps' records, since they depend on its output.
  void cover_inputs_of(const std::string& output);
  [[nodiscard]] std::string path_of(std::string_view relative) const;

private:
  struct Outcome;

  [[nodiscard]] std::uint64_t fingerprint(const std::string& path);
  [[nodiscard]] std::string reason_to_run(const Step& step);
  [[nodiscard]] Outcome perform(const Step& step);
  void execute(const Step& step, Outcome& outcome);
  void keep_record(const Step& step);
  [[nodiscard]] std::string with_shown_paths(std::string_view log) const;

  Job& job_;
  const CodeSnapshot& code_;
  std::string folder_;
  std::unordered_set<std::string> covered_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::uint64_t> fingerprints_;
  int finished_count_ = 0;
  int step_count_ = 0;
};

/// The files that a rule for make depends on.
[[nodiscard]] Words read_depfile(std::string_view text);

}  // namespace tw::build
