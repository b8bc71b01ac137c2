#pragma once

#include <span>
#include <string>

namespace tw::editor {

class Editor;

/// Adds every panel that the editor comes with, and their commands.
void add_built_in_panels(Editor& editor);
/// Loads the project's plugins, and reports each that is refused.
void add_plugins(Editor& editor);

/// tickwork-editor, whose one argument is a JSON object from `tickwork edit`. Gives the exit
/// status.
[[nodiscard]] int run_program(std::span<const std::string> words);

}  // namespace tw::editor
