#pragma once

#include <tickwork/ui/controls.hpp>

#include "debugger_panels.hpp"

namespace tw::editor {

/// What a player's window shows while it is paused, as large as fits in `parent`. On one screen,
/// that window is behind the editor whenever the timeline is being dragged.
class GamePicture final : public DebuggerPanel {
public:
  GamePicture(Editor& editor, Debugger& debugger, ui::Widget& parent, TickView which);

private:
  void show_picture();
  void show_status();

  TickView which_;
  ui::Image* image_ = nullptr;
  ui::Label* placeholder_ = nullptr;
};

}  // namespace tw::editor
