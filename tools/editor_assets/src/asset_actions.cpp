#include "asset_actions.hpp"

#include <charconv>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_stage/asset_entity.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

struct NewDocument {
  std::string_view title;
  std::string_view kind;
  std::string_view usual_folder;
  std::string_view contents;
};

constexpr NewDocument new_documents[] = {
    {"New scene…", "scene", "scenes", "{}"},
    {"New prefab…", "prefab", "prefabs", "{}"},
    {"New particle style…", "particles", "fx",
     R"({"rate": 20, "lifetime": [0.4, 0.8], "speed": [20, 60], "size": [4, 0],
         "color": ["#ffffc0", "#ff6000"], "additive": false})"}};

void create_document(Editor& editor, const std::string& path, Json contents) {
  const Json operation =
      Json::object({{"op", "create_document"}, {"document", path}, {"value", std::move(contents)}});
  editor.edit(concat({"Create ", file_name(path)}), Json::array({operation}),
              [&editor, path](const Json& result) {
                if (!flag_or(result, "ok")) return;
                if (const Asset* made = editor.find_asset(path)) open_asset(editor, Asset(*made));
              });
}

void move_file(Editor& editor, const std::string& from, const std::string& to, std::string label) {
  if (from == to) return;
  const bool was_selected = editor.selection().asset == from;
  editor.edit(std::move(label),
              Json::array({Json::object({{"op", "move_file"}, {"from", from}, {"to", to}})}),
              [&editor, to, was_selected](const Json& result) {
                if (was_selected && flag_or(result, "ok")) editor.select_asset(to);
              });
}

/// From "16x24", "16 × 24", or "16" for a square. Null for anything else.
Json read_frame_size(std::string_view text) {
  Json size = Json::array();
  for (const char* at = text.data(); at != text.data() + text.size();) {
    if (std::string_view(" ,xX×").find(*at) != std::string_view::npos) {
      ++at;
      continue;
    }
    int side = 0;
    const auto [rest, error] = std::from_chars(at, text.data() + text.size(), side);
    if (error != std::errc() || side < 1) return {};
    size.push_back(side);
    at = rest;
  }
  if (size.size() == 1) size.push_back(Json(size.at(0)));
  return size.size() == 2 ? size : Json();
}

/// It asks for the size, since no one size fits every image.
void ask_to_cut(Editor& editor, const std::string& sheet) {
  editor.ask_text("The size of a frame, in pixels", "16x16", [&editor, sheet](const auto& text) {
    const Json size = read_frame_size(text);
    if (size.is_null()) {
      return editor.report({.code = "editor.bad_frame_size",
                            .message = concat({"'", text, "' is not a size"}),
                            .remedy = "Give a width and a height, such as 16x24."});
    }
    if (editor.find_asset(sheet) == nullptr) {
      return create_document(editor, sheet,
                             Json::object({{"grid", Json::object({{"size", size}})}}));
    }
    const Json operation =
        Json::object({{"op", "set"}, {"document", sheet}, {"path", "grid.size"}, {"value", size}});
    editor.edit("Set grid.size", Json::array({operation}));
  });
}

}  // namespace

std::string folder_of(std::string_view path) {
  return path.find('/') != std::string_view::npos ? std::string(parent_path(path)) : "";
}

void open_asset(Editor& editor, const Asset& asset) {
  if (asset.kind == "scene" || asset.kind == "prefab") {
    editor.open(std::string(asset.path));
  } else if (asset.kind == "shader" || asset.kind == "script") {
    editor.reveal({.file = asset.path, .line = 1});
  } else {
    editor.select_asset(asset.path);
    editor.show_panel("inspector");
  }
}

void ask_to_rename(Editor& editor, const Asset& asset) {
  editor.ask_text(concat({"Rename ", file_name(asset.path)}), std::string(file_name(asset.name)),
                  [&editor, asset](const std::string& name) {
                    if (name.empty()) return;
                    const std::string ending =
                        asset.path.substr(std::min(asset.name.size(), asset.path.size()));
                    const std::string to = join_path(folder_of(asset.path),
                                                     name.ends_with(ending) ? name : name + ending);
                    move_file(editor, asset.path, normal_path(to),
                              concat({"Rename ", file_name(asset.path), " to ", name}));
                  });
}

void ask_to_delete(Editor& editor, const Asset& asset) {
  const std::string label = concat({"Delete ", file_name(asset.path)});
  editor.ask({label + "?",
              "What names it will no longer find it. Undo brings it back.",
              {"Delete", "Cancel"}},
             [&editor, label, path = asset.path](int button) {
               if (button != 0) return;
               editor.edit(label,
                           Json::array({Json::object({{"op", "delete_file"}, {"file", path}})}));
             });
}

void move_asset(Editor& editor, const Asset& asset, const std::string& folder) {
  move_file(editor, asset.path, join_path(folder, file_name(asset.path)),
            concat({"Move ", file_name(asset.path)}));
}

void import_into(Editor& editor, const std::vector<std::string>& files, const std::string& folder) {
  editor.import_files(files, folder, [&editor](const std::vector<Asset>& imported) {
    if (!imported.empty()) editor.select_asset(imported.front().path);
  });
}

std::vector<ui::MenuItem> asset_menu(Editor& editor, const Asset& asset) {
  std::vector<ui::MenuItem> items{
      {.text = "Open", .run = [&editor, asset] { open_asset(editor, asset); }}};
  if (const std::optional<Json> entity = entity_for_asset(asset.name, asset.kind)) {
    items.push_back({.text = "Add to the scene",
                     .run = [&editor, entity] { editor.add_entity(*entity); },
                     .enabled = editor.document() != nullptr});
  }
  if (asset.kind == "scene") {
    const Json operation = Json::object({{"op", "set"},
                                         {"document", "project.json"},
                                         {"path", "start_scene"},
                                         {"value", asset.name}});
    items.push_back({.text = "Start the game here", .run = [&editor, operation] {
                       editor.edit("Set start_scene", Json::array({operation}));
                     }});
  }
  if (asset.kind == "image" || asset.kind == "sheet") {
    items.push_back({.text = "Cut into frames…",
                     .run = [&editor, asset] { ask_to_cut(editor, asset.name + ".sheet.json"); }});
  }
  add_command_item(items, editor, "asset.why");
  items.emplace_back();
  items.push_back({.text = "Rename…",
                   .run = [&editor, asset] { ask_to_rename(editor, asset); },
                   .shortcut = "F2"});
  items.push_back({.text = "Delete…",
                   .run = [&editor, asset] { ask_to_delete(editor, asset); },
                   .shortcut = "Delete"});
  return items;
}

std::vector<ui::MenuItem> folder_menu(Editor& editor, const std::string& folder) {
  const auto import = [&editor, folder](bool wants_folder) {
    editor.ask_file(
        {.title = wants_folder ? "Import a folder's assets" : "Import a file",
         .wants_folder = wants_folder},
        [&editor, folder](const std::string& path) { import_into(editor, {path}, folder); });
  };
  std::vector<ui::MenuItem> items{
      {.text = "Import a file…", .run = [import] { import(false); }, .icon = "file"},
      {.text = "Import a folder…", .run = [import] { import(true); }, .icon = "folder_open"},
      {}};
  for (const NewDocument& type : new_documents) {
    const auto create = [&editor, &type, folder](const std::string& name) {
      if (name.empty()) return;
      const std::string file = concat({name, ".", type.kind, ".json"});
      create_document(editor,
                      normal_path(join_path(folder.empty() ? type.usual_folder : folder, file)),
                      json_literal(type.contents));
    };
    items.push_back(
        {.text = std::string(type.title),
         .run = [&editor, &type,
                 create] { editor.ask_text(concat({"A name for the ", type.kind}), "", create); },
         .icon = std::string(icon_of_asset(type.kind))});
  }
  items.emplace_back();
  items.push_back({.text = "Look for changes",
                   .run = [&editor] { editor.refresh_assets(); },
                   .icon = "refresh"});
  return items;
}

}  // namespace tw::editor
