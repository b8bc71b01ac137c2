#pragma once

#include <tickwork/editor_play/debugger.hpp>

namespace tw::editor {

/// Adds the Play menu and the time debugger's panels. The debugger lasts as long as the editor.
Debugger& add_debugger(Editor& editor, PlayerChoice choice = {});

}  // namespace tw::editor
