#pragma once

#include <functional>
#include <span>

#include <tickwork/cook/cook.hpp>

#include "catalogue.hpp"
#include "unit.hpp"

namespace tw::cook {

struct WorkerSetup {
  const CookTools& tools;
  Snapshot& snapshot;
  Catalogue& catalogue;
  CookTarget target;
  std::string scratch_folder;
  int parallel = 1;
  /// These two are called one at a time, from any thread.
  std::function<std::vector<std::string>(const Source&)> settings_of;
  std::function<void(const Step&)> on_finished;
};

/// Runs the steps in child processes. Unless it is cancelled, each is known afterwards: a crash is
/// a problem in its outcome.
void run_in_workers(const WorkerSetup& setup, std::span<Step* const> steps);

/// Drops it from the step's inputs, since the key holds it already.
void forget_own_source(Step& step);

[[nodiscard]] bool is_cancelled(const CookTools& tools);

}  // namespace tw::cook
