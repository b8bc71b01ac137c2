#pragma once

namespace tw::editor {

class Editor;

/// The panel "inspector", for the selected entities or asset, and the commands for instances.
void add_inspector_panel(Editor& editor);
/// The panel "keys", which declares the names and types of entities' values.
void add_keys_panel(Editor& editor);

}  // namespace tw::editor
