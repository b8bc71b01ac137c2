#include <tickwork/workspace/shape.hpp>

#include "editor.hpp"

namespace tw::editing {
namespace {

ValuePath entity_path(const Target& target, const Json& arguments) {
  ValuePath path = parse_value_path(text_or(arguments, "path"));
  const std::string key = path.empty() ? "" : path.front().key;
  const bool names_root = key == "id" && target.owner->parent == nullptr && target.inner.empty() &&
                          !target.owner->body.contains("id");
  if (key.empty() || (key == "id" && !names_root) || key == "children" || key == "overrides" ||
      key == "format" || (key == "prefab" && !target.inner.empty())) {
    reject("authoring.bad_path", {"'", to_text(path), "' is not a value that can be changed here"},
           "Use a path such as name, position or sprite.tint. For children, use add_entity. To "
           "override one inside an instance, name it as the entity: \"guard/turret\".");
  }
  return path;
}

Json spelt_out(const Target& target, const ValuePath& path) {
  Json layer = target.own_layer();
  if (path.size() > 1 && layer.contains(path.front().key)) {
    Json member = Json::object({{path.front().key, layer.at(path.front().key)}});
    expand_shorthand(member);
    layer.set(path.front().key, member.at(path.front().key));
  }
  return layer;
}

void write_layer(Editor& editor, const Target& target, Json layer) {
  sort_members(layer);
  editor.write(*target.file, *target.owner, target.body_with(std::move(layer)));
}

bool can_be_dropped(const ValuePath& path) {
  const std::string& key = path.front().key;
  if (key == "installers" || key == "behaviours" || key == "proxies") return path.size() == 2;
  return path.size() == 1 && key != "name" && key != "position" && key != "rotation" &&
         key != "scale" && key != "values" && key != "tags" && key != "mask" && key != "slots" &&
         key != "ends_with_process";
}

/// Takes a value out, and the objects that then say nothing beyond what is inherited.
void erase_override(Json& layer, std::span<const PathStep> path, const Json& inherited) {
  erase_at(layer, path);
  for (std::size_t size = path.size() - 1; size > 0; --size) {
    const Json* holder = value_at(layer, path.first(size));
    const std::string& key = path.front().key;
    const bool is_group =
        size == 1 && (key == "values" || key == "installers" || key == "behaviours");
    if (holder == nullptr || !(*holder == Json::object()) ||
        (!is_group && value_at(inherited, path.first(size)) == nullptr))
      return;
    erase_at(layer, path.first(size));
  }
}

[[noreturn]] void reject_absent(const Json& holder, const ValuePath& path, std::string_view where) {
  const Json* around =
      path.empty() ? nullptr : value_at(holder, std::span(path).first(path.size() - 1));
  reject("authoring.no_value", {"there is no '", to_text(path), "' ", where},
         around != nullptr ? choose_from(path.back().key, keys_of(*around)) : "");
}

}  // namespace

Json set_value(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.library.open(text_or(arguments, "document"));
  if (file.document.kind() == DocumentKind::plain && !arguments.contains("entity")) {
    Json content = file.document.root().body;
    set_at(content, parse_value_path(text_or(arguments, "path")), arguments.at("value"), nullptr);
    write_plain(editor, file, std::move(content));
    return Json::object();
  }
  const Target target = editor.target(editor.tree(file.path), text_or(arguments, "entity"));
  const ValuePath path = entity_path(target, arguments);
  if (path.front().key == "id") {
    const std::string id =
        arguments.at("value").is_string() ? arguments.at("value").as_string() : "";
    if (file.document.find(id) != nullptr || id.find('/') != std::string::npos) {
      reject("scene.duplicate_id", {"an ID must be text with no '/', and not be in use"});
    }
  }
  Json layer = spelt_out(target, path);
  const Json inherited = inherited_by(editor.library, target).value_or(Json::object());
  set_at(layer, path, arguments.at("value"), &inherited);
  write_layer(editor, target, std::move(layer));
  const bool changes_type = path.size() == 2 && path[0].key == "process" && path[1].key == "type";
  editor.require_right(target, std::span(path).first(changes_type ? 1 : path.size()));
  return Json::object();
}

Json remove_value(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.library.open(text_or(arguments, "document"));
  if (file.document.kind() == DocumentKind::plain && !arguments.contains("entity")) {
    Json content = file.document.root().body;
    const ValuePath path = parse_value_path(text_or(arguments, "path"));
    if (!erase_at(content, path)) reject_absent(content, path, "to remove");
    write_plain(editor, file, std::move(content));
    return Json::object();
  }
  const Target target = editor.target(editor.tree(file.path), text_or(arguments, "entity"));
  const ValuePath path = entity_path(target, arguments);
  Json layer = spelt_out(target, path);
  const Json inherited = inherited_by(editor.library, target).value_or(Json::object());
  if (path.back().index) {
    const std::span<const PathStep> list = std::span(path).first(path.size() - 1);
    if (value_at(layer, list) == nullptr && value_at(inherited, path) != nullptr) {
      set_at(layer, list, *value_at(inherited, list), &inherited);
    }
    if (!erase_at(layer, path)) reject_absent(layer, path, "to remove");
  } else if (value_at(inherited, path) != nullptr) {
    if (!can_be_dropped(path)) {
      reject("authoring.inherited",
             {"'", to_text(path), "' comes from the prefab, and cannot be dropped"},
             "Use revert to go back to the prefab's value, or set another. A tag is dropped by "
             "\"-name\" in tags.");
    }
    set_at(layer, path, nullptr, &inherited);
  } else {
    if (value_at(layer, path) == nullptr) reject_absent(layer, path, "to remove");
    erase_override(layer, path, inherited);
  }
  write_layer(editor, target, std::move(layer));
  if (path.back().index) editor.require_right(target, path);
  return Json::object();
}

Json revert_overrides(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.tree(text_or(arguments, "document"));
  const Target target = editor.owned_target(file, text_or(arguments, "entity"));
  if (!target.owner->body.contains("prefab") && target.inner.empty()) {
    reject("authoring.not_an_instance", {"'", target.owner->id, "' has no prefab"},
           "Use remove for its own values.");
  }
  if (arguments.contains("path")) {
    const ValuePath path = entity_path(target, arguments);
    Json layer = spelt_out(target, path);
    if (value_at(layer, path) == nullptr || path.front().key == "prefab")
      reject_absent(layer, path, "among its overrides");
    erase_override(layer, path, inherited_by(editor.library, target).value_or(Json::object()));
    write_layer(editor, target, std::move(layer));
    return Json::object();
  }
  Json kept = Json::object();
  for (const char* const key :
       {"format", "id", "name", "comment", "prefab", "position", "rotation"}) {
    if (target.inner.empty() && target.owner->body.contains(key))
      kept.set(key, target.owner->body.at(key));
  }
  if (!target.inner.empty() && target.own_layer() == kept)
    static_cast<void>(editor.target(file, text_or(arguments, "entity")));
  write_layer(editor, target, std::move(kept));
  return Json::object();
}

}  // namespace tw::editing
