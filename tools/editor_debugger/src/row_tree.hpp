#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <tickwork/json/json.hpp>
#include <tickwork/ui_desktop/tree_view.hpp>

namespace tw::editor {

/// Feeds a tree view with rows that are known by their paths in the state, so that what is open
/// and selected stays so from tick to tick.
class RowTree {
public:
  struct Row {
    std::string path;
    const Json* json = nullptr;  ///< Borrowed from the debugger's view, and good until it changes.
    std::string label;
  };

  explicit RowTree(ui::TreeView& view);
  RowTree(const RowTree&) = delete;
  RowTree& operator=(const RowTree&) = delete;

  [[nodiscard]] static ui::TreeId id_of(std::string_view path);

  void clear();
  ui::TreeId add(ui::TreeId parent, Row row);
  /// Adds those rows of a listing whose label or name holds `filter`. With no filter, each goes
  /// under its "parent".
  void add_listing(const Json& listing, std::string_view filter);
  /// Null if there is none.
  [[nodiscard]] const Row* find(ui::TreeId id) const;
  [[nodiscard]] const Row* selected() const;
  /// Selects nothing if there is no such row.
  void select(std::string_view path);

private:
  struct Entry {
    Row row;
    ui::TreeId parent = 0;
    std::vector<ui::TreeId> children;
  };

  ui::TreeView& view_;
  std::unordered_map<ui::TreeId, Entry> entries_;
};

}  // namespace tw::editor
