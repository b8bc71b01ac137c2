#pragma once

namespace tw::editor {

class Editor;

/// The panel "scene", and the commands that work on the tree.
void add_scene_tree(Editor& editor);

}  // namespace tw::editor
