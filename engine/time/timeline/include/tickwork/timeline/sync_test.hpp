#pragma once

#include <set>
#include <string>
#include <vector>

#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/session.hpp>
#include <tickwork/timeline/statics.hpp>

namespace tw {

class SyncTest : public Stepper {
public:
  /// Null until the test has found something.
  [[nodiscard]] const Divergence* first_divergence() const {
    return divergences_.empty() ? nullptr : &divergences_.front();
  }

protected:
  std::vector<Divergence> divergences_;
};

/// Runs every tick twice from one snapshot, and fails the tick if the two differ, or if gameplay
/// changed a static. The runs are given different leftovers in new memory and on the stack, and
/// different addresses for what they allocate.
class RollbackTest final : public SyncTest {
public:
  explicit RollbackTest(std::vector<GameplayStatic> statics = {}) : statics_(std::move(statics)) {}

  Result<> step(World& world, const TickInput& input, Diagnostics& reports) override;

private:
  [[nodiscard]] Divergence investigate(World& world, const TickInput& input);

  std::vector<GameplayStatic> statics_;
  Snapshot before_;
  Snapshot after_first_;
  std::vector<std::byte> statics_before_;
  std::vector<std::byte> statics_between_;
  std::vector<std::byte> statics_after_;
};

/// Runs every tick from a save of the tick before, and then as usual. Each state that does not
/// continue exactly is reported once, as an error, and the game goes on.
class SaveTest final : public SyncTest {
public:
  /// `game` must outlive the test.
  explicit SaveTest(const Game& game) : game_(game) {}

  Result<> step(World& world, const TickInput& input, Diagnostics& reports) override;

private:
  [[nodiscard]] Result<> reload(World& world, Diagnostics& reports);
  void investigate(World& world, const TickInput& input, Diagnostics& reports);
  /// Keeps only the first field of each kind that the test ever meets.
  void keep_unseen(std::vector<WrittenField>& fields, const Json& state, std::string_view occasion);
  void report_by_hook(std::vector<WrittenField> fields, std::int64_t tick, Diagnostics& reports);

  const Game& game_;
  Snapshot before_;
  Snapshot loaded_;
  Snapshot after_loaded_;
  std::set<std::string> seen_fields_;
  std::set<std::string> seen_hooks_;
};

}  // namespace tw
