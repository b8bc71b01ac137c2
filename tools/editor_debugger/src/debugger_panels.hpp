#pragma once

#include <memory>

#include <tickwork/editor_play/debugger.hpp>
#include <tickwork/ui/controls.hpp>

namespace tw::editor {

/// A panel that follows the debugger, and not the project's documents.
class DebuggerPanel : public Panel {
public:
  DebuggerPanel(Editor& editor, Debugger& debugger, ui::Widget& root);
  void update(const Changes& /*changes*/) override {}

protected:
  /// Keeps a view current for as long as the panel is in sight.
  void watch(TickView which, std::function<void()> changed);
  /// Why there is nothing to show, in the middle of a stack.
  static ui::Label& add_placeholder(ui::Widget& stack);
  /// With the item "Go to last change" and its like, at a point.
  void open_field_menu(const std::string& path, Vec2 position);

  Editor& editor() { return editor_; }
  Debugger& debugger() { return debugger_; }
  ui::Widget& root() { return root_; }

private:
  Editor& editor_;
  Debugger& debugger_;
  ui::Widget& root_;
};

using MakeDebuggerPanel = std::unique_ptr<Panel>(Editor& editor, Debugger& debugger,
                                                 ui::Widget& root);

MakeDebuggerPanel make_timeline_panel;
MakeDebuggerPanel make_processes_panel;
MakeDebuggerPanel make_state_panel;
MakeDebuggerPanel make_game_panel;
MakeDebuggerPanel make_comparison_panel;

/// A label that takes its share of a row's width, whatever it says.
ui::Label& add_cell(ui::Widget& row, float share, std::string_view classes = {});
/// The nth child of a list's row.
[[nodiscard]] ui::Widget& cell(ui::Widget& row, std::size_t index);

/// "processes.Boss#7.fields.health" as "Boss#7.fields.health".
[[nodiscard]] std::string_view short_path(std::string_view path);
/// The process, entity or part that a path leads into.
[[nodiscard]] std::string owner_path(std::string_view path);

}  // namespace tw::editor
