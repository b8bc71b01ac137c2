#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/ui_desktop/menu.hpp>

#include "bars.hpp"
#include "commands.hpp"

namespace tw::editor {
namespace {

constexpr std::string_view menu_titles[] = {"File", "Edit",  "Entity", "View",
                                            "Play", "Build", "Help"};

std::string_view family_of(const Command& command) {
  return std::string_view(command.id).substr(0, command.id.find('.'));
}

/// Those whose IDs start alike come together, whoever added them.
std::vector<const Command*> commands_in(const Editor& editor, std::string_view menu) {
  std::vector<const Command*> ordered;
  for (const Command& command : editor.commands()) {
    if (command.menu != menu) continue;
    const auto kin = std::find_if(ordered.rbegin(), ordered.rend(), [&](const Command* each) {
      return family_of(*each) == family_of(command);
    });
    ordered.insert(kin != ordered.rend() ? kin.base() : ordered.end(), &command);
  }
  return ordered;
}

/// A line parts commands whose IDs start differently.
std::vector<ui::MenuItem> menu_items(Editor& editor, ui::Ui& ui, std::string_view menu) {
  std::vector<ui::MenuItem> items;
  const Command* previous = nullptr;
  for (const Command* each : commands_in(editor, menu)) {
    const Command& command = *each;
    if (previous != nullptr && family_of(*previous) != family_of(command)) items.emplace_back();
    previous = &command;
    items.push_back({.text = command.title,
                     .run = [&] { run_command(editor, ui, command); },
                     .shortcut = command.shortcut,
                     .icon = command.icon,
                     .enabled = is_enabled(command),
                     .checked = command.checked && command.checked()});
  }
  return items;
}

}  // namespace

TopBar::TopBar(Editor& editor, ui::Widget& parent) {
  ui::Ui& ui = *parent.ui();
  auto& bar = parent.add<ui::Row>();
  bar.set_height(36).set_padding({4, 0, 8, 0}).set_gap(8);
  // The sides share the room alike, which keeps Play in the middle.
  auto& left = bar.add<ui::Row>();
  auto& middle = bar.add<ui::Row>();
  auto& right = bar.add<ui::Row>();
  left.set_grow().set_width(0).set_gap(2);
  middle.set_gap(2).set_padding(2).set_style("background", "panel").set_style("radius", 6);
  right.set_grow().set_width(0).set_gap(2).set_justify(ui::Alignment::end);

  auto& menus = left.add<ui::MenuBar>();
  menus.set_id("menus").set_style("margin", Json::array({0, 0, 12, 0}));
  for (const std::string_view title : menu_titles) {
    if (!menu_items(editor, ui, title).empty())
      menus.add_menu(title, [&editor, &ui, title] { return menu_items(editor, ui, title); });
  }
  for (const Command& command : editor.commands()) {
    if (command.icon.empty()) continue;
    ui::Widget& group = command.menu == "Play"                             ? middle
                        : command.menu == "File" || command.menu == "Edit" ? left
                                                                           : right;
    const std::string tooltip = command.shortcut.empty()
                                    ? command.title
                                    : concat({command.title, "  (", command.shortcut, ")"});
    auto& button =
        group.add<ui::IconButton>(command.icon, tooltip, [&] { run_command(editor, ui, command); });
    buttons_.emplace_back(&command, &button.set_id(command.id));
  }
  middle.set_visible(!middle.children().empty());
  auto& search = right.add<ui::Button>("Commands", [&] { open_palette(editor, ui); });
  search.set_icon("search").set_focusable(false).set_tooltip("Find any command  (Ctrl+Shift+P)");
  search.set_style("margin", Json::array({8, 0, 0, 0}));
}

void TopBar::refresh() {
  for (const auto& [command, button] : buttons_) {
    button->set_enabled(is_enabled(*command));
    button->set_mark(ui::Mark::checked, command->checked && command->checked());
  }
}

}  // namespace tw::editor
