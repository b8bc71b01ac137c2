#pragma once

#include <string>
#include <vector>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/ui_desktop/menu.hpp>

// What the asset browser can do. Each change is one undo step. A folder is a path in the project,
// and the project's own is empty.

namespace tw::editor {

/// Shows a scene or prefab, opens source as text, and otherwise shows the asset's settings.
void open_asset(Editor& editor, const Asset& asset);
void ask_to_rename(Editor& editor, const Asset& asset);
void ask_to_delete(Editor& editor, const Asset& asset);
void move_asset(Editor& editor, const Asset& asset, const std::string& folder);
/// In the project's own folder, each goes to the usual one for its kind.
void import_into(Editor& editor, const std::vector<std::string>& files, const std::string& folder);

[[nodiscard]] std::vector<ui::MenuItem> asset_menu(Editor& editor, const Asset& asset);
/// What can be made in a folder, or imported into it.
[[nodiscard]] std::vector<ui::MenuItem> folder_menu(Editor& editor, const std::string& folder);

[[nodiscard]] std::string folder_of(std::string_view path);

}  // namespace tw::editor
