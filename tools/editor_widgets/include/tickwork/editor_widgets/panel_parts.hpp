#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/ui_desktop/menu.hpp>

// Small things that several panels show in the same way.

namespace tw::editor {

[[nodiscard]] std::string_view icon_of_asset(std::string_view importer);
[[nodiscard]] std::string_view icon_of_entity(const Json& description);
/// Both an icon's name and a colour's class.
[[nodiscard]] std::string_view look_of(Severity severity);

/// "1 error", "2 errors".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// What the scene tree calls an entity of the shown document. Empty if there is none.
[[nodiscard]] std::string title_of_entity(Editor& editor, const std::string& entity);

/// The IDs or paths that a drag of entities or files carries. Empty for another kind.
[[nodiscard]] std::vector<std::string> dragged_items(const ui::DragData& data,
                                                     std::string_view kind);
/// Null unless it is one of the project's assets.
[[nodiscard]] const Asset* dragged_asset(const Editor& editor, const ui::DragData& data);

/// Adds nothing if there is no such command.
void add_command_item(std::vector<ui::MenuItem>& menu, Editor& editor, std::string_view command);
/// Opens at the pointer.
void open_context_menu(ui::Widget& owner, std::vector<ui::MenuItem> items, Vec2 position);

/// What to say in a panel that has nothing to show. Widgets added to it stand below the text.
ui::Widget& add_hint(ui::Widget& parent, std::string_view icon, std::string_view text);
/// Its place, message, code and remedy. A click shows the place.
ui::Widget& add_diagnostic(ui::Widget& parent, Editor& editor, const Diagnostic& problem);

}  // namespace tw::editor
