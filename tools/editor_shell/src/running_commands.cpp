#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/ui/fields.hpp>

#include "commands.hpp"
#include "picker.hpp"

namespace tw::editor {
namespace {

bool is_function_key(ui::KeyCode key) { return key >= ui::KeyCode::f1 && key <= ui::KeyCode::f12; }

}  // namespace

void run_command(Editor& editor, ui::Ui& ui, const Command& command) {
  const auto* field = dynamic_cast<const ui::TextField*>(ui.focused());
  if (field != nullptr && field->edited()) ui.set_focus(nullptr);
  // These read the documents, so they queue behind the edits that are on their way.
  if (command.menu != "Play" && command.menu != "Build" && !command.id.starts_with("file.")) {
    editor.run(command.id);
    return;
  }
  editor.after_edits([&editor, id = command.id] { editor.run(id); });
}

bool run_shortcut(Editor& editor, ui::Ui& ui, const ui::Event& event) {
  const bool is_typing = dynamic_cast<const ui::TextField*>(ui.focused()) != nullptr;
  if (is_typing && !event.modifiers.ctrl && !event.modifiers.alt && !is_function_key(event.key))
    return false;
  const Modifiers control{.ctrl = true};
  if (event.is_key(ui::KeyCode::y, control)) return editor.run("edit.redo");
  for (const Command& command : editor.commands()) {
    if (command.shortcut.empty()) continue;
    const Result<ui::Shortcut> shortcut = ui::parse_shortcut(command.shortcut);
    if (!shortcut || !event.is(*shortcut) || !is_enabled(command)) continue;
    run_command(editor, ui, command);
    return true;
  }
  return false;
}

void open_palette(Editor& editor, ui::Ui& ui) {
  std::vector<Choice> choices;
  for (const Command& command : editor.commands()) {
    if (!is_enabled(command) || command.id == "help.palette") continue;
    choices.push_back({concat({command.menu, command.menu.empty() ? "" : ": ", command.title}),
                       command.shortcut,
                       command.checked && command.checked() ? "check" : command.icon,
                       [&] { run_command(editor, ui, command); }});
  }
  open_picker(ui, "Type a command", std::move(choices));
}

void pick_asset(Editor& editor, ui::Ui& ui, std::string_view placeholder,
                std::initializer_list<std::string_view> kinds,
                const std::function<void(const Asset&)>& chosen) {
  std::vector<Choice> choices;
  const auto shared = std::make_shared<std::function<void(const Asset&)>>(chosen);
  for (const Asset& asset : editor.assets()) {
    if (kinds.size() == 0 || std::ranges::count(kinds, asset.kind) > 0)
      choices.push_back({asset.name, asset.kind, std::string(icon_of_asset(asset.kind)),
                         [shared, asset] { (*shared)(asset); }});
  }
  open_picker(ui, placeholder, std::move(choices));
}

}  // namespace tw::editor
