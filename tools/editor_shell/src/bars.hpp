#pragma once

#include <utility>
#include <vector>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/ui/controls.hpp>

// What stands around the dock.

namespace tw::editor {

/// The menus, and a button for each command that has an icon.
class TopBar {
public:
  TopBar(Editor& editor, ui::Widget& parent);
  void refresh();

private:
  std::vector<std::pair<const Command*, ui::Widget*>> buttons_;
};

/// A tab for each open scene and prefab.
void add_document_tabs(Editor& editor, ui::Widget& parent);
void add_status_bar(Editor& editor, ui::Widget& parent);

}  // namespace tw::editor
