#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <tickwork/editor_core/document.hpp>

namespace tw::editor {

/// Completes entities from their prefabs, and remembers what each prefab comes to.
class Prefabs {
public:
  /// Gives the prefab that a scene calls `name`, or null.
  using Find = std::function<const Document*(const std::string& name)>;

  explicit Prefabs(Find find) : find_(std::move(find)) {}

  [[nodiscard]] std::vector<ResolvedEntity> expand(const Node& node);
  void forget() { known_.clear(); }

private:
  /// In these the first entity's ID is empty, and the others' are paths from it.
  using Instance = std::vector<ResolvedEntity>;

  [[nodiscard]] Instance instance_of(const Node& node);
  [[nodiscard]] const Instance& contents_of(const std::string& name);

  Find find_;
  std::map<std::string, Instance> known_;
};

}  // namespace tw::editor
