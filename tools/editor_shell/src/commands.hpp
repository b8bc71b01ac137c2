#pragma once

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/editor_shell/workbench.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw::editor {

void add_file_commands(Editor& editor, ui::Ui& ui, const WorkbenchOptions& options);
void add_entity_commands(Editor& editor, ui::Ui& ui);

[[nodiscard]] inline bool is_enabled(const Command& command) {
  return !command.enabled || command.enabled();
}
/// Runs it once what is being typed has become an edit, so that Save and Play take that in.
void run_command(Editor& editor, ui::Ui& ui, const Command& command);
/// True if the key was a command's.
bool run_shortcut(Editor& editor, ui::Ui& ui, const ui::Event& event);
void open_palette(Editor& editor, ui::Ui& ui);

/// Lets the user choose among the assets of these kinds, or of any.
void pick_asset(Editor& editor, ui::Ui& ui, std::string_view placeholder,
                std::initializer_list<std::string_view> kinds,
                const std::function<void(const Asset&)>& chosen);
/// A project path for what a user typed as the name of a new scene or prefab.
[[nodiscard]] std::string document_path_for(std::string_view typed, std::string_view folder,
                                            std::string_view ending);
/// Whether the shown document places things in three dimensions.
[[nodiscard]] bool shows_3d(const Editor& editor);
/// Closes a tab, after asking about its unsaved edits.
void close_tab(Editor& editor, const std::string& path);

}  // namespace tw::editor
