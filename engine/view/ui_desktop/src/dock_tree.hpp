#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/ui_desktop/dock.hpp>

namespace tw::ui {

/// A group of tabs, or two halves. Only a root can be empty.
struct DockNode {
  using Filter = std::function<bool(const std::string& id)>;

  std::vector<std::string> tabs;
  std::string front;
  Direction direction = Direction::row;
  float share = 0.5F;
  std::vector<DockNode> halves;

  [[nodiscard]] bool empty() const { return tabs.empty() && halves.empty(); }
  [[nodiscard]] bool has_any(const Filter& wanted) const;
  /// Null if there is none.
  [[nodiscard]] DockNode* group_of(std::string_view id);
  /// Found by taking the larger half at each split.
  [[nodiscard]] DockNode& main_group();

  /// Drops the other tabs, and closes the gaps that they leave.
  void keep_only(const Filter& wanted);
  /// `center` adds a tab before `before`, or last. The other sides split this node.
  void insert(const std::string& id, DockSide side, float part, std::string_view before = {});
};

[[nodiscard]] Json write_dock_tree(const DockNode& root);
[[nodiscard]] Result<DockNode> read_dock_tree(const Json& file);

}  // namespace tw::ui
