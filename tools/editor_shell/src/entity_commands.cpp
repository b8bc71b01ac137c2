#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

#include "commands.hpp"

namespace tw::editor {
namespace {

using Renames = std::map<std::string, std::string>;

/// The selected entities that are not inside another that is, since those go along anyway.
std::vector<std::string> outermost_selected(const Editor& editor) {
  const std::vector<std::string>& all = editor.selection().entities;
  const std::set<std::string> chosen(all.begin(), all.end());
  std::vector<std::string> outermost;
  for (const std::string& id : all) {
    const std::size_t slash = id.find('/');
    const Node* above = editor.document()->find(id.substr(0, slash));
    if (above != nullptr && slash == std::string::npos) above = above->parent;
    while (above != nullptr && (above->id.empty() || !chosen.contains(above->id)))
      above = above->parent;
    if (above == nullptr && !id.empty()) outermost.push_back(id);
  }
  return outermost;
}

Reply select_results(Editor& editor) {
  return [&editor](const Json& result) {
    if (!flag_or(result, "ok")) return;
    std::vector<std::string> ids;
    for (const Json& each : result.at("results").items()) {
      if (each.contains("entity")) ids.push_back(text_or(each, "entity"));
    }
    editor.select(std::move(ids));
  };
}

void edit_selected(Editor& editor, std::string_view verb, std::string_view operation) {
  const std::vector<std::string> ids = outermost_selected(editor);
  if (ids.empty()) return;
  Json operations = Json::array();
  for (const std::string& id : ids)
    operations.push_back(Json::object({{"op", operation}, {"entity", id}}));
  const Node* only = ids.size() == 1 ? editor.document()->find(ids.front()) : nullptr;
  editor.edit(concat({verb, " ",
                      only != nullptr   ? only->title()
                      : ids.size() == 1 ? ids.front()
                                        : concat({ids.size(), " entities"})}),
              std::move(operations), select_results(editor));
}

Json described(const Node& node) {
  Json entity = node.body;
  for (const Node* child = node.first_child; child != nullptr; child = child->next) {
    (child == node.first_child ? entity.set("children", Json::array()) : entity.at("children"))
        .push_back(described(*child));
  }
  return entity;
}

void copy_selected(const Editor& editor, Clipboard& clipboard) {
  Json entities = Json::array();
  for (const std::string& id : outermost_selected(editor)) {
    if (const Node* node = editor.document()->find(id)) entities.push_back(described(*node));
  }
  clipboard.set_text(
      to_string(Json::object({{"entities", std::move(entities)}}), JsonStyle::readable));
}

void rename_clashes(const Document& document, Json& entity, Renames& renames) {
  const std::string id = text_or(entity, "id");
  if (!id.empty() && document.find(id) != nullptr) {
    std::random_device random;
    if (!entity.contains("name")) entity.set("name", id);
    entity.set("id", renames[id] = to_hex((std::uint64_t{random()} << 32U) | random()));
  }
  if (Json* children = entity.find("children")) {
    for (Json& child : children->items()) rename_clashes(document, child, renames);
  }
}

/// Only some members can hold a reference. A text there that is a renamed ID is taken to be one.
void follow_renames(Json& json, const Renames& renames, bool may_refer) {
  if (json.is_string() && may_refer) {
    const std::string text = json.as_string();
    const auto renamed = renames.find(text.substr(0, text.find('/')));
    if (renamed != renames.end()) json = renamed->second + text.substr(renamed->first.size());
  }
  constexpr std::string_view holders[] = {"fields", "values",   "behaviours", "installers",
                                          "slots",  "joint_2d", "joint_3d"};
  for (Json& item : json.items()) follow_renames(item, renames, may_refer);
  for (JsonMember& each : json.members())
    follow_renames(each.value, renames, may_refer || std::ranges::count(holders, each.key) > 0);
}

void paste(Editor& editor, const Clipboard& clipboard) {
  Json pasted = parse_json(clipboard.text(), "").value_or(Json());
  if (!pasted.contains("entities") || pasted.at("entities").items().empty())
    return editor.notify("The clipboard holds no entities");
  const std::span<Json> entities = pasted.at("entities").items();
  Renames renames;
  for (Json& entity : entities) rename_clashes(*editor.document(), entity, renames);
  follow_renames(pasted, renames, false);
  Json operations = Json::array();
  for (Json& entity : entities)
    operations.push_back(Json::object({{"op", "add_entity"}, {"value", std::move(entity)}}));
  editor.edit("Paste", std::move(operations), select_results(editor));
}

/// Where the game's camera looks, so that it is seen.
void add_in_sight(Editor& editor, Json entity, bool is_3d) {
  Json position = is_3d ? Json::array({0, 0, 0}) : Json::array({0, 0});
  for (const Node* node = editor.document()->root().first_child; node != nullptr && !is_3d;
       node = node->next) {
    if (node->body.contains("camera") && node->body.contains("position"))
      position = node->body.at("position");
  }
  if (!entity.contains("position")) entity.set("position", std::move(position));
  editor.add_entity(std::move(entity));
}

void add_from_asset(Editor& editor, const Asset& asset) {
  if (editor.document() == nullptr) return;
  Json entity = Json::object({{"name", file_name(asset.name)}});
  if (asset.kind == "prefab") entity.set("prefab", asset.name);
  if (asset.kind == "image") entity.set("sprite", Json::object({{"sheet", asset.name}}));
  if (asset.kind == "gltf") entity.set("model", Json::object({{"asset", asset.name}}));
  add_in_sight(editor, std::move(entity),
               asset.kind == "gltf" || (asset.kind == "prefab" && shows_3d(editor)));
}

void ask_for_prefab(Editor& editor) {
  const std::string id = editor.selection().entities.front();
  const Node* node = editor.document()->find(id);
  editor.ask_text(
      "Name the prefab", node != nullptr ? node->title() : "",
      [&editor, id](const std::string& typed) {
        const std::string path = document_path_for(typed, "prefabs", ".prefab.json");
        editor.edit(
            concat({"Make ", file_name(path)}),
            Json::array({Json::object({{"op", "make_prefab"}, {"entity", id}, {"to", path}})}));
      });
}

void add_adding_commands(Editor& editor, ui::Ui& ui) {
  const auto has_document = [&editor] { return editor.document() != nullptr; };
  const auto add_plain = [&](std::string id, std::string title, std::string shortcut,
                             std::string_view flat, std::string_view solid) {
    editor.add_command({std::move(id), std::move(title), "Entity", std::move(shortcut), "",
                        [&editor, flat, solid] {
                          const bool is_3d = flat.empty() || shows_3d(editor);
                          add_in_sight(editor, json_literal(is_3d ? solid : flat), is_3d);
                        },
                        has_document});
  };
  const auto add_picked = [&](std::string id, std::string title, std::string_view placeholder,
                              std::string_view kind) {
    editor.add_command({std::move(id), std::move(title), "Entity", "", "",
                        [&editor, &ui, placeholder, kind] {
                          pick_asset(
                              editor, ui, placeholder, {kind},
                              [&editor](const Asset& asset) { add_from_asset(editor, asset); });
                        },
                        has_document});
  };
  add_plain("entity.add_empty", "Add an empty entity", "Ctrl+Shift+A", R"({"name": "entity"})",
            R"({"name": "entity"})");
  add_picked("entity.add_sprite", "Add a sprite…", "Choose an image", "image");
  add_picked("entity.add_model", "Add a model…", "Choose a model", "gltf");
  add_picked("entity.add_prefab", "Add a prefab…", "Choose a prefab", "prefab");
  add_plain(
      "entity.add_camera", "Add a camera", "", R"({"name": "camera", "camera": {}})",
      R"({"name": "camera", "position": [0, 4, 10], "rotation": [-0.35, 0, 0], "camera_3d": {}})");
  add_plain("entity.add_light", "Add a light", "", "",
            R"({"name": "light", "position": [0, 3, 0], "light": {"kind": "point"}})");
}

}  // namespace

bool shows_3d(const Editor& editor) {
  int votes = 0;
  const auto vote = [&](const Node& node) {
    const Json* position = node.body.find("position");
    if (node.body.contains("model") || node.body.contains("camera_3d")) {
      ++votes;
    } else if (position != nullptr) {
      votes += position->size() == 3 ? 1 : -1;
    }
  };
  vote(editor.document()->root());
  editor.document()->for_each(vote);
  return votes > 0;
}

void add_entity_commands(Editor& editor, ui::Ui& ui) {
  add_adding_commands(editor, ui);
  const auto has_document = [&editor] { return editor.document() != nullptr; };
  const auto has_selection = [&editor] { return !editor.selection().entities.empty(); };
  editor.add_command({"entity.make_prefab", "Make a prefab of it…", "Entity", "", "",
                      [&editor] { ask_for_prefab(editor); },
                      [&editor] { return editor.selection().entities.size() == 1; }});
  editor.add_command({"entity.cut", "Cut", "Edit", "Ctrl+X", "",
                      [&editor, &ui] {
                        copy_selected(editor, ui.clipboard());
                        edit_selected(editor, "Cut", "remove_entity");
                      },
                      has_selection});
  editor.add_command({"entity.copy", "Copy", "Edit", "Ctrl+C", "",
                      [&editor, &ui] { copy_selected(editor, ui.clipboard()); }, has_selection});
  editor.add_command({"entity.paste", "Paste", "Edit", "Ctrl+V", "",
                      [&editor, &ui] { paste(editor, ui.clipboard()); }, has_document});
  editor.add_command({"entity.duplicate", "Duplicate", "Edit", "Ctrl+D", "",
                      [&editor] { edit_selected(editor, "Duplicate", "duplicate_entity"); },
                      has_selection});
  editor.add_command({"entity.delete", "Delete", "Edit", "Delete", "",
                      [&editor] { edit_selected(editor, "Delete", "remove_entity"); },
                      has_selection});
  editor.add_command({"entity.select_all", "Select all", "Edit", "Ctrl+A", "",
                      [&editor] {
                        std::vector<std::string> ids;
                        editor.document()->for_each(
                            [&](const Node& node) { ids.push_back(node.id); });
                        editor.select(std::move(ids));
                      },
                      has_document});
}

}  // namespace tw::editor
