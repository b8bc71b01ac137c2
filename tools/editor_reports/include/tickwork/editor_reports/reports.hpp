#pragma once

namespace tw::editor {

class Editor;

/// The panel "build", and the commands "build.package", "build.check" and "build.cancel".
void add_build_panel(Editor& editor);
/// The panel "log".
void add_log_panel(Editor& editor);
/// The panel "history": each step that can be undone, and who made it.
void add_history_panel(Editor& editor);

}  // namespace tw::editor
