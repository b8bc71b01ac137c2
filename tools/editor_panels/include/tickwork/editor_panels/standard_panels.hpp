#pragma once

namespace tw::editor {

class Editor;

/// The panels "scene", "assets", "inspector", "keys", "history", "log" and "build".
void add_standard_panels(Editor& editor);

}  // namespace tw::editor
