#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "cache.hpp"
#include "workers.hpp"

namespace tw::cook {

struct StepSetup {
  const CookRequest& request;
  const CookTools& tools;
  const LoadedProject& project;
  Snapshot& snapshot;
  Catalogue& catalogue;
  Diagnostics& problems;
};

/// Decides which steps must run and why, runs them, and keeps their results.
class Steps {
public:
  Steps(const StepSetup& setup, std::vector<StepRecord> earlier);
  ~Steps();
  Steps(const Steps&) = delete;
  Steps& operator=(const Steps&) = delete;

  /// Makes the step known, if the last cook or the cache has its outcome.
  void look_up(Step& step);
  /// Copies what a step that has yet to run is known to read.
  void freeze_inputs(const Unit& unit);
  void run(std::span<Step* const> steps);

  /// The cooked bytes of a step that succeeded. They borrow from `storage`. If they are lost, the
  /// step must run again.
  [[nodiscard]] std::optional<Entry> cooked_bytes(Step& step, std::string& storage);

  /// Hands the results of this cook to the cache.
  void publish();
  [[nodiscard]] bool has_learnt() const { return has_learnt_; }
  [[nodiscard]] std::vector<const StepRecord*> worth_remembering(bool is_whole) const;
  [[nodiscard]] std::vector<CookToolVersion> tool_versions() const;

private:
  [[nodiscard]] StepKey key_of(const Source& source);
  [[nodiscard]] std::vector<const Json*> settings_layers(const Source& source) const;
  /// Empty if nothing has.
  [[nodiscard]] std::string what_changed(const Step& step, const StepRecord& earlier);
  [[nodiscard]] Cache::Lookup find_cached(const Step& step, std::string& storage);
  [[nodiscard]] bool make_scratch();
  void freeze(SnapshotFile& file);

  StepSetup setup_;
  Cache cache_;
  CookTarget target_;
  std::uint64_t target_hash_;
  std::string scratch_folder_;
  bool has_scratch_ = false;
  std::vector<StepRecord> earlier_;
  std::unordered_map<std::uint64_t, StepRecord*> unclaimed_;
  struct ToolVersion {
    std::string text;
    std::uint64_t hash = 0;
  };
  std::map<const Importer*, ToolVersion> tools_;
  std::vector<Step*> steps_;
  CookProgress progress_;
  bool has_learnt_ = false;
};

}  // namespace tw::cook
