#include "panel_dock.hpp"

#include <algorithm>

#include <tickwork/workspace/shape.hpp>

#include "stored_settings.hpp"

namespace tw::editor {
namespace {

struct AreaPlace {
  DockArea area;
  ui::DockSide side;
  std::optional<DockArea> beside;  ///< Nothing for the whole dock.
  float share;
};

/// In the order in which the dock is split.
constexpr AreaPlace area_places[] = {
    {DockArea::centre, ui::DockSide::center, {}, 1},
    {DockArea::bottom, ui::DockSide::bottom, DockArea::centre, 0.28F},
    {DockArea::left, ui::DockSide::left, {}, 0.25F},
    {DockArea::left_bottom, ui::DockSide::bottom, DockArea::left, 0.5F},
    {DockArea::right, ui::DockSide::right, {}, 0.23F}};

/// The panel that the others of its area join, or empty text.
std::string first_in(const Editor& editor, std::optional<DockArea> area) {
  for (const PanelType& type : editor.panel_types()) {
    if (type.area == area && type.open_at_first) return type.id;
  }
  return {};
}

void show_first_tabs(const Editor& editor, ui::Dock& dock) {
  for (const AreaPlace& place : area_places) dock.show(first_in(editor, place.area));
}

std::string arrangement_path(const Editor& editor) {
  return editor.project() + "/.tickwork/editor.json";
}

}  // namespace

void fill_dock(Editor& editor, ui::Dock& dock) {
  for (const AreaPlace& place : area_places) {
    const std::string first = first_in(editor, place.area);
    for (const PanelType& type : editor.panel_types()) {
      if (type.area != place.area) continue;
      const bool leads = first.empty() || type.id == first;
      ui::Widget& root = dock.add_panel({.id = type.id,
                                         .title = type.title,
                                         .icon = type.icon,
                                         .side = leads ? place.side : ui::DockSide::center,
                                         .beside = leads ? first_in(editor, place.beside) : first,
                                         .share = place.share,
                                         .open = type.open_at_first});
      editor.make_panel(type.id, root);
    }
  }
  show_first_tabs(editor, dock);
}

void add_view_commands(Editor& editor, ui::Dock& dock) {
  for (const PanelType& type : editor.panel_types()) {
    editor.add_command({.id = "view." + type.id,
                        .title = type.title,
                        .menu = "View",
                        .run = [&] { dock.show(type.id); },
                        .checked = [&] { return dock.is_open(type.id); }});
  }
  editor.add_command(
      {.id = "layout.reset", .title = "Reset the layout", .menu = "View", .run = [&] {
         dock.reset();
         show_first_tabs(editor, dock);
       }});
}

void restore_arrangement(Editor& editor, ui::Dock& dock) {
  const Json stored = read_settings(arrangement_path(editor));
  if (stored.contains("dock") && dock.restore(stored.at("dock"))) {
    const std::vector<std::string> known = texts_in(stored, "panels");
    for (const PanelType& type : editor.panel_types()) {
      if (type.open_at_first && std::ranges::count(known, type.id) == 0) dock.show(type.id);
    }
  }
  std::vector<std::string> paths = texts_in(stored, "tabs");
  paths.push_back(text_or(stored, "shown"));
  std::erase_if(paths, [&](const std::string& path) { return editor.find_asset(path) == nullptr; });
  if (!paths.empty() && editor.document() != nullptr) editor.close(editor.document()->path);
  for (const std::string& path : paths) editor.open(path);
}

void store_arrangement(const Editor& editor, const ui::Dock& dock) {
  Json panels = Json::array();
  for (const PanelType& type : editor.panel_types()) panels.push_back(type.id);
  write_settings(
      arrangement_path(editor),
      Json::object({{"dock", dock.save()},
                    {"panels", std::move(panels)},
                    {"tabs", list_of(editor.open_paths())},
                    {"shown", editor.document() != nullptr ? editor.document()->path : ""}}));
}

}  // namespace tw::editor
