#include "debugger_panels.hpp"

#include <tickwork/state/path_syntax.hpp>
#include <tickwork/ui_desktop/menu.hpp>

namespace tw::editor {

DebuggerPanel::DebuggerPanel(Editor& editor, Debugger& debugger, ui::Widget& root)
    : editor_(editor), debugger_(debugger), root_(root) {
  // Nothing else tells a panel that its tab has been chosen.
  root.on_paint = [&debugger](ui::Painter&) { debugger.catch_up(); };
}

void DebuggerPanel::watch(TickView which, std::function<void()> changed) {
  debugger_.watch(which, [this] { return root_.shown(); }, std::move(changed));
}

ui::Label& DebuggerPanel::add_placeholder(ui::Widget& stack) {
  auto& label = stack.add<ui::Label>("", "faint");
  label.set_wraps(true).set_anchor(ui::Anchor::center).set_padding(12);
  return label;
}

void DebuggerPanel::open_field_menu(const std::string& path, Vec2 position) {
  ui::Ui& ui = *root_.ui();
  ui::open_menu(ui,
                {{.text = "Go to last change",
                  .run = [this, path] { debugger_.go_to_last_change(path); },
                  .shortcut = "Enter",
                  .icon = "history"},
                 {.text = "Copy path",
                  .run = [&ui, path] { ui.clipboard().set_text(path); },
                  .icon = "copy"}},
                {position.x, position.y});
}

ui::Label& add_cell(ui::Widget& row, float share, std::string_view classes) {
  auto& label = row.add<ui::Label>("", classes);
  label.set_width(0).set_grow(share);
  return label;
}

ui::Widget& cell(ui::Widget& row, std::size_t index) { return *row.children()[index]; }

std::string_view short_path(std::string_view path) {
  for (const std::string_view part : {"processes.", "entities."}) {
    if (path.starts_with(part) && path.find('#') != std::string_view::npos)
      return path.substr(part.size());
  }
  return path;
}

std::string owner_path(std::string_view path) {
  std::string_view rest = path;
  const auto part = path_syntax::take_step<std::string>(rest, true);
  if (part && (part->key == "processes" || part->key == "entities") && !rest.empty()) {
    static_cast<void>(path_syntax::take_step<std::string>(rest, false));
  }
  return std::string(path.substr(0, path.size() - rest.size()));
}

}  // namespace tw::editor
