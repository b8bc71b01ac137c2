#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/ui/scrolling.hpp>

namespace tw::ui {

/// The caller's name for a node. 0 is the root, which is not shown.
using TreeId = std::uint64_t;

struct TreeRow {
  std::string text;
  std::string icon;
  std::string detail;  ///< Muted, at the right.
  std::string color;   ///< One of the theme's, for the icon and text. Empty for the usual.
  std::string tooltip;
};

enum class TreeDrop : std::uint8_t { before, into, after };

/// A tree of any size over the caller's data. A frame costs only the rows in sight; `reload` and
/// folding walk the open nodes once. Selection and folding are kept by ID.
class TreeView : public Widget {
public:
  TreeView();
  ~TreeView() override;

  /// Asked of every listed node by `reload`.
  std::function<std::size_t(TreeId parent)> child_count;
  std::function<TreeId(TreeId parent, std::size_t index)> child_at;
  /// Asked only of rows in sight.
  std::function<TreeRow(TreeId)> describe;
  /// Optional. It lets `show` open a node's ancestors.
  std::function<TreeId(TreeId)> parent_of;

  std::function<void()> on_select;
  std::function<void(TreeId)> on_activate;  ///< A double click, or Enter.
  /// The node is selected first. It is 0 below the last row.
  std::function<void(TreeId, Vec2 position)> on_node_menu;
  /// Setting it lets F2 rename in place.
  std::function<void(TreeId, const std::string& name)> on_rename;
  std::function<std::optional<DragData>(TreeId)> on_node_drag;
  /// Below the last row, the target is 0 and the place is `into`.
  std::function<bool(const DragData&, TreeId target, TreeDrop place)> accepts_node_drop;
  std::function<void(const DragData&, TreeId target, TreeDrop place)> on_node_drop;

  /// Nodes were added, removed or moved. The work is done once, when next needed.
  void reload();
  /// Only what `describe` says has changed.
  void refresh();
  void set_selecting(VirtualList::Selecting selecting);  ///< `many` at first.

  [[nodiscard]] bool is_open(TreeId id) const;
  void set_open(TreeId id, bool open);
  /// Opens or folds every node, those yet to come included. They start folded.
  void set_all_open(bool open);
  /// Opens its ancestors, and scrolls to it.
  void show(TreeId id);
  void begin_rename(TreeId id);

  [[nodiscard]] const std::vector<TreeId>& selection() const;
  void set_selection(std::vector<TreeId> ids);

  /// The listed nodes are those whose ancestors are all open.
  [[nodiscard]] std::size_t row_count() const;
  [[nodiscard]] TreeId id_at(std::size_t row) const;
  /// What takes the focus, and scrolls.
  [[nodiscard]] VirtualList& list();

  void paint_over(Painter& painter) override;
  void arrange_content(Rect content) override;

private:
  struct Rows;
  std::unique_ptr<Rows> rows_;
};

}  // namespace tw::ui
