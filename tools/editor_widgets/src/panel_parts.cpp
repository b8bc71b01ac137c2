#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/ui/controls.hpp>

namespace tw::editor {
namespace {

struct IconFor {
  std::string_view name;
  std::string_view icon;
};

constexpr IconFor asset_icons[] = {
    {"image", "image"}, {"sheet", "grid"},    {"atlas", "grid"},    {"gltf", "cube"},
    {"sound", "sound"}, {"scene", "scene"},   {"prefab", "prefab"}, {"tiled", "map"},
    {"ldtk", "map"},    {"font", "font"},     {"shader", "shader"}, {"particles", "particles"},
    {"pool", "list"},   {"script", "script"}, {"data", "code"}};

/// The first that an entity has decides.
constexpr IconFor member_icons[] = {
    {"prefab", "prefab"},     {"camera", "camera"},       {"camera_3d", "camera"},
    {"light", "light"},       {"model", "cube"},          {"sprite", "image"},
    {"tile_map", "map"},      {"particles", "particles"}, {"sound", "sound"},
    {"environment", "globe"}, {"body_2d", "collider"},    {"body_3d", "collider"},
    {"process", "process"}};

std::string place_text(const Place& place, const std::string& project) {
  std::string text = place.file;
  if (text.starts_with(project + "/")) text.erase(0, project.size() + 1);
  if (place.line > 0) text += concat({":", place.line});
  if (place.line > 0 && place.column > 0) text += concat({":", place.column});
  return text;
}

}  // namespace

std::string_view icon_of_asset(std::string_view importer) {
  const auto* found = std::ranges::find(asset_icons, importer, &IconFor::name);
  return found != std::end(asset_icons) ? found->icon : "file";
}

std::string_view icon_of_entity(const Json& description) {
  for (const IconFor& member : member_icons) {
    if (description.contains(member.name)) return member.icon;
  }
  return "entity";
}

std::string_view look_of(Severity severity) {
  if (severity == Severity::note) return "info";
  return severity == Severity::error ? "error" : "warning";
}

std::string counted(std::size_t count, std::string_view noun) {
  if (count != 1 && noun.ends_with("ty")) {
    return concat({count, " ", noun.substr(0, noun.size() - 1), "ies"});
  }
  return concat({count, " ", noun, count == 1 ? "" : "s"});
}

std::string title_of_entity(Editor& editor, const std::string& entity) {
  const Document* document = editor.document();
  if (document == nullptr) return {};
  if (entity.empty() && !document->root().body.contains("name")) {
    return std::string(file_name(document->name()));
  }
  if (const Node* node = entity.empty() ? &document->root() : document->find(entity)) {
    return node->title();
  }
  const std::optional<ResolvedEntity> inner = editor.resolve(entity);
  if (!inner) return {};
  return Node{.id = std::string(file_name(entity)), .body = inner->value}.title();
}

std::vector<std::string> dragged_items(const ui::DragData& data, std::string_view kind) {
  std::vector<std::string> items;
  if (data.kind != kind) return items;
  for (const Json& item : data.value.items()) {
    if (item.is_string()) items.push_back(item.as_string());
  }
  return items;
}

const Asset* dragged_asset(const Editor& editor, const ui::DragData& data) {
  const Json* path = data.kind == asset_drag ? data.value.find("path") : nullptr;
  return path != nullptr && path->is_string() ? editor.find_asset(path->as_string()) : nullptr;
}

void add_command_item(std::vector<ui::MenuItem>& menu, Editor& editor, std::string_view command) {
  const auto found = std::ranges::find(editor.commands(), command, &Command::id);
  if (found == editor.commands().end()) return;
  menu.push_back({.text = found->title,
                  .run = [&editor, id = found->id] { editor.run(id); },
                  .shortcut = found->shortcut,
                  .enabled = !found->enabled || found->enabled()});
}

void open_context_menu(ui::Widget& owner, std::vector<ui::MenuItem> items, Vec2 position) {
  if (owner.ui() == nullptr || items.empty()) return;
  ui::open_menu(*owner.ui(), std::move(items), {position.x, position.y, 0, 0});
}

ui::Widget& add_hint(ui::Widget& parent, std::string_view icon, std::string_view text) {
  ui::Widget& hint = parent.add<ui::Column>();
  hint.set_grow().set_padding(16).set_gap(8);
  hint.set_align(ui::Alignment::center).set_justify(ui::Alignment::center);
  hint.add<ui::Icon>(icon, "faint").set_width(28).set_height(28);
  ui::Label& label = hint.add<ui::Label>(text, "muted");
  label.set_wraps(true).set_id("hint").set_style("text_align", "center");
  return hint;
}

ui::Widget& add_diagnostic(ui::Widget& parent, Editor& editor, const Diagnostic& problem) {
  ui::Widget& row = parent.add<ui::Row>();
  row.add_class("diagnostic").set_align(ui::Alignment::start).set_gap(8).set_padding({8, 5, 8, 5});
  const std::string_view look = look_of(problem.severity);
  row.add<ui::Icon>(look, problem.severity == Severity::note ? "muted" : look);
  ui::Widget& lines = row.add<ui::Column>().set_grow().set_gap(2);
  lines.add<ui::Label>(problem.message).set_wraps(true).set_id("message");
  if (!problem.remedy.empty()) {
    lines.add<ui::Label>(problem.remedy, "muted").set_wraps(true).set_id("remedy");
  }
  ui::Widget& source = lines.add<ui::Row>().set_gap(8);
  if (!problem.place.file.empty()) {
    source.add<ui::Label>(place_text(problem.place, editor.project()), "accent small")
        .set_id("place");
    row.set_cursor(Cursor::hand).set_focusable(true);
    row.on_event = [&editor, place = problem.place](const ui::Event& event) {
      const bool is_chosen = event.is_press() || event.is_key(ui::KeyCode::enter);
      if (is_chosen) editor.reveal(place);
      return is_chosen;
    };
  }
  source.add<ui::Label>(problem.code, "faint small").set_id("code");
  row.on_context_menu = [&row, text = to_string(problem)](Vec2 position) {
    ui::Ui* const shown_in = row.ui();
    open_context_menu(row, {{.text = "Copy", .run = [=] { shown_in->clipboard().set_text(text); }}},
                      position);
  };
  return row;
}

}  // namespace tw::editor
