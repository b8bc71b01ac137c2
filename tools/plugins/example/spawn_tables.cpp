#include <tickwork/core/text.hpp>
#include <tickwork/editor_core/editor.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/plugins/plugin.hpp>
#include <tickwork/ui/controls.hpp>

#include "table.hpp"

// Lays a level out from a spreadsheet with the columns x and y, and any of name, prefab and sheet.

namespace {

using tw::Json;
using tw::editor::Editor;

constexpr std::size_t max_table_bytes = std::size_t{16} << 20U;

Json entity_from(const Json& row) {
  const auto number = [&](std::string_view key) {
    return row.contains(key) ? row.at(key) : Json(0);
  };
  const auto is_filled = [&](std::string_view key) {
    return row.contains(key) && row.at(key) != Json("");
  };
  Json entity = Json::object({{"position", Json::array({number("x"), number("y")})}});
  for (const char* const key : {"name", "prefab"}) {
    if (is_filled(key)) entity.set(key, row.at(key));
  }
  if (is_filled("sheet")) entity.set("sprite", Json::object({{"sheet", row.at("sheet")}}));
  return entity;
}

void place_rows(Editor& editor, const std::string& path) {
  const tw::Result<Json> rows =
      tw::real_file_system()
          .read(tw::join_path(editor.project(), path), max_table_bytes)
          .and_then([&](const std::string& text) { return tables::read_table(text, path); });
  if (!rows) return editor.report(rows.error());
  Json operations = Json::array();
  for (const Json& row : rows->items())
    operations.push_back(Json::object({{"op", "add_entity"}, {"value", entity_from(row)}}));
  editor.edit("Place " + path, std::move(operations));
}

// [panel]
class TablesPanel : public tw::editor::Panel {
public:
  TablesPanel(Editor& editor, tw::ui::Widget& root) : editor_(editor), root_(root) {
    root.add_class("padded");
  }

  void update(const tw::editor::Changes& changes) override {
    if (!changes.assets) return;
    root_.clear();
    root_.add<tw::ui::Label>("Each row of a .csv file becomes an entity.", "muted");
    for (const tw::editor::Asset& asset : editor_.assets()) {
      if (asset.kind != "table") continue;
      root_.add<tw::ui::Button>("Place " + asset.name,
                                [this, path = asset.path] { place_rows(editor_, path); });
    }
  }

private:
  Editor& editor_;
  tw::ui::Widget& root_;
};
// [/panel]

void add_layer_buttons(Editor& editor, tw::ui::Widget& root,
                       const tw::editor::InspectorTarget& sprite) {
  const Json* given = sprite.value.find("layer");
  const std::int64_t layer = given != nullptr && given->fits_int64() ? given->as_int64() : 0;
  auto& row = root.add<tw::ui::Row>();
  for (const int step : {-1, 1}) {
    row.add<tw::ui::Button>(step < 0 ? "Send back" : "Bring forward",
                            [&editor, entity = sprite.entity, to = layer + step] {
                              editor.set(entity, "sprite.layer", to);
                            });
  }
}

}  // namespace

// [entry]
TW_EDITOR_PLUGIN("spawn_tables", "tables") {
  editor.add_panel(
      {.id = "tables", .title = "Tables", .make = [](Editor& owner, tw::ui::Widget& root) {
         return std::make_unique<TablesPanel>(owner, root);
       }});
  editor.add_command({.id = "tables.place",
                      .title = "Place the selected table",
                      .menu = "Entity",
                      .run = [&editor] { place_rows(editor, editor.selection().asset); },
                      .enabled = [&editor] { return editor.selection().asset.ends_with(".csv"); }});
  editor.add_inspector({.path = "sprite", .make = add_layer_buttons});
}
// [/entry]
