#include <algorithm>

#include <tickwork/workspace/shape.hpp>

#include "editor.hpp"

namespace tw::editing {
namespace {

/// These say which instance it is, and where, so they stay with it.
bool belongs_to_instance(std::string_view key) {
  return key == "id" || key == "name" || key == "comment" || key == "position" ||
         key == "rotation" || key == "format";
}

[[noreturn]] void reject_outside(const Json& id) {
  reject("authoring.outside_reference",
         {"a prefab cannot refer to '", id.as_string(), "', which is outside it"},
         "Set that reference to null first, and set it again on the instance afterwards.");
}

/// The instance's body, with its references as its prefab would spell them.
Json as_seen_from_prefab(Editor& editor, const Node& instance, OpenFile& prefab) {
  const Node& root = prefab.document.root();
  return editor.with_references(instance, [&](Json& id) {
    const std::string text = id.as_string();
    if (instance.parent == nullptr) return;
    if (first_id(text) != instance.id) {
      // It stays as it is, and is refused only if it turns out to be among what is applied.
      id = "/" + text;
    } else if (text != instance.id) {
      id = text.substr(instance.id.size() + 1);
    } else {
      if (!root.body.contains("id")) {
        Json body = root.body;
        body.set("id", random_id());
        editor.write(prefab, root, std::move(body));
      }
      id = root.body.at("id");
    }
  });
}

void apply_layer(Editor& editor, OpenFile& prefab, const std::string& entity, const Json& layer) {
  if (layer.is_null()) {
    remove_entity(editor, Json::object({{"document", prefab.path}, {"entity", entity}}));
    return;
  }
  const Target target = editor.target(prefab, entity);
  Json merged = target.own_layer();
  merge_layer(merged, layer, !target.inner.empty() || merged.contains("prefab"));
  if (merged.contains("children")) {
    reject("authoring.bad_argument", {"children that an override adds cannot be applied"},
           "Add them to the prefab.");
  }
  sort_members(merged);
  editor.write(prefab, *target.owner, target.body_with(std::move(merged)));
  static_cast<void>(editor.with_references(*target.owner, [](Json& id) {
    if (id.as_string().starts_with('/')) reject_outside(id.as_string().substr(1));
  }));
  for (const JsonMember& member : layer.members())
    editor.require_right(target, ValuePath{{member.key}});
}

}  // namespace

Json apply_overrides(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.tree(text_or(arguments, "document"));
  const Target target = editor.owned_target(file, text_or(arguments, "entity"));
  const Node& instance = *target.owner;
  OpenFile* prefab = instance.body.contains("prefab")
                         ? editor.library.prefab(text_or(instance.body, "prefab"))
                         : nullptr;
  if (prefab == nullptr) reject("authoring.not_an_instance", {"'", instance.id, "' has no prefab"});
  const Node translated{.body = as_seen_from_prefab(editor, instance, *prefab)};
  Json layer = Target{&file, &translated, target.inner}.own_layer();

  if (arguments.contains("path")) {
    const ValuePath path = parse_value_path(text_or(arguments, "path"));
    revert_overrides(editor, arguments);
    expand_shorthand(layer);
    const std::span<const PathStep> whole(
        path.begin(),
        std::ranges::find_if(path, [](const PathStep& step) { return step.index.has_value(); }));
    if (whole.size() != path.size()) reject("authoring.bad_path", {"a list is applied as a whole"});
    Json part = Json::object();
    set_at(part, path, *value_at(layer, path), nullptr);
    apply_layer(editor, *prefab, target.inner, part);
  } else if (!target.inner.empty()) {
    apply_layer(editor, *prefab, target.inner, layer);
    editor.write(file, instance, target.body_with(Json::object()));
  } else {
    const Json overrides = take_member(layer, "overrides");
    Json kept = instance.body;
    Json applied = Json::object();
    for (const JsonMember& member : layer.members()) {
      if (belongs_to_instance(member.key) || member.key == "prefab") continue;
      applied.set(member.key, member.value);
      kept.erase(member.key);
    }
    apply_layer(editor, *prefab, "", applied);
    for (const JsonMember& each : overrides.members()) {
      if (!inherited_by(editor.library, {&file, &instance, each.key})) continue;
      apply_layer(editor, *prefab, each.key, each.value);
      kept.at("overrides").erase(each.key);
    }
    if (kept.contains("overrides") && kept.at("overrides").size() == 0) kept.erase("overrides");
    editor.write(file, instance, std::move(kept));
  }
  return Json::object({{"document", prefab->path}});
}

Json make_prefab(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.tree(text_or(arguments, "document"));
  const Node& top = editor.own_node(file, text_or(arguments, "entity"));
  const std::string path = text_or(arguments, "to");
  if (kind_of(path) != DocumentKind::prefab) {
    reject("authoring.bad_argument",
           {"'to' must end in .prefab.json, such as prefabs/tank.prefab.json"});
  }
  create_document(editor, Json::object({{"document", path}}));
  OpenFile& prefab = editor.library.open(path);
  std::set<std::string> inside;
  for_each_node(top, [&](const Node& node) { inside.insert(node.id); });
  Json instance = Json::object();
  for_each_node(top, [&](const Node& node) {
    editor.write(file, node, node.body);
    Json body = editor.with_references(node, [&](Json& id) {
      if (!inside.contains(first_id(id.as_string()))) reject_outside(id);
    });
    if (&node != &top)
      return editor.step->put(prefab, node.id, {body, node.parent == &top ? "" : node.parent->id});
    for (const JsonMember& member : node.body.members()) {
      if (!belongs_to_instance(member.key)) continue;
      instance.set(member.key, member.value);
      if (member.key != "id") body.erase(member.key);
    }
    body.set("format", 1);
    editor.write(prefab, prefab.document.root(), std::move(body));
  });
  while (top.last_child != nullptr) editor.step->remove(file, *top.last_child);
  instance.set("prefab",
               prefab.path.substr(0, prefab.path.size() - std::string_view(".prefab.json").size()));
  editor.write(file, top, std::move(instance));
  inside.erase(top.id);
  editor.change_references(file, inside, [&](Json& id) { id = top.id + "/" + id.as_string(); });
  return Json::object({{"document", prefab.path}});
}

}  // namespace tw::editing
