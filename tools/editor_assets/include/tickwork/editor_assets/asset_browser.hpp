#pragma once

namespace tw::editor {

class Editor;

/// The panel "assets".
void add_asset_browser(Editor& editor);

}  // namespace tw::editor
