#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw {

/// Tells of every change at or below some paths, and of the hook that made it.
class Watch final : public Stepper {
public:
  using Listener = std::function<void(std::int64_t tick, const WrittenField& change)>;

  /// The paths must be well formed. `inner` runs each tick, if it is not null.
  Watch(std::vector<std::string> paths, Listener listener, Stepper* inner = nullptr);

  Result<> step(World& world, const TickInput& input, Diagnostics& reports) override;

  /// A warning for each path that led to nothing on any tick, with the nearest that `world` has.
  [[nodiscard]] Diagnostics unmatched_paths(const World& world) const;

private:
  [[nodiscard]] std::vector<WrittenField> changes_between(const Json& before, const Json& after);

  std::vector<std::string> paths_;
  std::vector<bool> matched_;
  Listener listener_;
  Stepper* inner_;
  Snapshot before_;
  Snapshot after_;
};

}  // namespace tw
