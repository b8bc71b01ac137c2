#pragma once

#include <deque>
#include <string>
#include <vector>

#include "steps.hpp"

namespace tw::cook {

/// The assets that the roots reach.
class Reach {
public:
  Reach(const StepSetup& setup, Steps& steps) : setup_(setup), steps_(steps) {}

  void add_roots();
  /// Follows references as far as is possible without cooking anything that is slow.
  void spread();
  /// Marks what is shipped, going by the imports' own references and not their scans'.
  [[nodiscard]] std::vector<Unit*> shipped();

  /// In the order found.
  [[nodiscard]] std::deque<Unit>& units() { return units_; }
  [[nodiscard]] bool is_excluded(const Source& source) const;

private:
  void add_declared(const std::vector<NamePattern>& patterns, std::string reason, bool by_any_name);
  void add_pattern(const NamePattern& pattern, bool by_any_name);
  void add_named(AssetReference reference, std::string_view needed_by);
  void add_names_in_code();
  void add_root(Source& source, std::string_view name, const Place* place);

  Unit& unit_for(Source& source, std::string_view name);
  [[nodiscard]] std::vector<NamedSource> resolve(const AssetReference& reference,
                                                 std::string_view needed_by);
  [[nodiscard]] Step* step_to_run_early(Unit& unit);
  /// An importer cannot know that a file which it missed is there in another case.
  void explain_failure(const Step& step);
  void follow(Unit& unit);

  StepSetup setup_;
  Steps& steps_;
  std::deque<Unit> units_;
  std::size_t looked_up_ = 0;
  std::deque<std::string> root_reasons_;  ///< The last is that of the roots being added.
  std::deque<AssetReference> root_references_;
};

/// Reports each prefab that contains itself.
void check_cycles(const std::deque<Unit>& units, Diagnostics& problems);

/// Reports two assets of one kind and name, and references that found an asset of another kind.
void check_outputs(const std::vector<Unit*>& shipped, Diagnostics& problems);

}  // namespace tw::cook
