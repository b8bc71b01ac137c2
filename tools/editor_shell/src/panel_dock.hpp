#pragma once

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/ui_desktop/dock.hpp>

namespace tw::editor {

/// Makes every panel, where its type asks to be.
void fill_dock(Editor& editor, ui::Dock& dock);
void add_view_commands(Editor& editor, ui::Dock& dock);

/// The layout and the open tabs are kept for each project, in the folder that git ignores.
void restore_arrangement(Editor& editor, ui::Dock& dock);
void store_arrangement(const Editor& editor, const ui::Dock& dock);

}  // namespace tw::editor
