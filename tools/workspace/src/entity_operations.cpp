#include <map>

#include <tickwork/workspace/shape.hpp>

#include "editor.hpp"

namespace tw::editing {
namespace {

/// Two levels of JSON each, which leaves room for values within the cooker's 256.
constexpr int max_entity_depth = 90;

int height_of(const Node& node) {
  int height = 0;
  for (const Node* child = node.first_child; child != nullptr; child = child->next) {
    height = std::max(height, height_of(*child));
  }
  return height + 1;
}

void refuse_too_deep(const Node& top) {
  int depth = height_of(top);
  for (const Node* above = top.parent; above != nullptr; above = above->parent) ++depth;
  if (depth > max_entity_depth)
    reject("authoring.too_deep", {"entities can be at most ", max_entity_depth, " deep"});
}

/// Where "parent" and "before" say.
NodeState place_from(Editor& editor, OpenFile& file, const Json& arguments) {
  const std::string parent = text_or(arguments, "parent");
  const std::string before = text_or(arguments, "before");
  const bool at_top = parent.empty() || file.document.find(parent) == &file.document.root();
  NodeState place{.parent = at_top ? "" : editor.own_node(file, parent).id};
  if (before.empty()) return place;
  const Node& next = editor.own_node(file, before);
  if (arguments.contains("parent") && next.parent->id != place.parent) {
    reject("authoring.bad_argument", {"'", before, "' is not a child of '", parent, "'"},
           "Give 'before' alone.");
  }
  return {.parent = next.parent->id, .next = next.id};
}

std::string add_description(Editor& editor, OpenFile& file, Json description,
                            const NodeState& place, std::vector<const Node*>& added) {
  const Json children = take_member(description, "children");
  const std::string id = description.contains("id") ? text_or(description, "id") : random_id();
  if (!description.is_object() || !(children.is_null() || children.is_array())) {
    reject("json.wrong_type", {"an entity must be an object, and its 'children' a list"});
  }
  if (id.empty() || id.find('/') != std::string::npos) {
    reject("json.wrong_type", {"an 'id' must be text that is not empty and has no '/'"});
  }
  const std::optional<Target> taken = locate(file, id);
  if (taken && (taken->inner.empty() || inherited_by(editor.library, *taken))) {
    reject("scene.duplicate_id", {"the ID '", id, "' is in use"},
           "Leave 'id' out, and it gets a new one.");
  }
  const bool was_given = description.contains("id");
  editor.step->put(file, id, {description, place.parent, place.next});
  const Node& node = *added.emplace_back(file.document.find(id));
  if (!was_given && !description.contains("name") && !description.contains("prefab"))
    description.set("name", "entity");
  editor.write(file, node, std::move(description));
  for (const Json& child : children.items())
    add_description(editor, file, child, {.parent = id}, added);
  return id;
}

}  // namespace

std::vector<std::string> add_descriptions(Editor& editor, OpenFile& file, Json descriptions,
                                          const std::string& parent, const std::string& before) {
  std::vector<std::string> tops;
  std::vector<const Node*> added;
  for (Json& description : descriptions.items()) {
    tops.push_back(add_description(editor, file, std::move(description),
                                   {.parent = parent, .next = before}, added));
    refuse_too_deep(*file.document.find(tops.back()));
  }
  // Only now, since they may refer to each other.
  for (const Node* node : added) {
    editor.require_right({&file, node}, {});
    if (const Json* overrides = node->body.find("overrides");
        overrides != nullptr && !overrides->is_object()) {
      reject("json.wrong_type", {"'overrides' must be an object"});
    }
    if (Diagnostics problems = editor.check(file, *node); !problems.empty())
      throw Mistake{std::move(problems.front())};
  }
  return tops;
}

Json add_entity(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.tree(text_or(arguments, "document"));
  const NodeState place = place_from(editor, file, arguments);
  const auto ids = add_descriptions(editor, file, Json::array({arguments.at("value")}),
                                    place.parent, place.next);
  return Json::object({{"entity", ids.front()}});
}

Json remove_entity(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.tree(text_or(arguments, "document"));
  const std::string entity = text_or(arguments, "entity");
  const Target target = editor.target(file, entity);
  std::set<std::string> gone{first_id(entity)};
  if (target.inner.empty()) {
    const Node& node = editor.own_node(file, entity);
    for_each_node(node, [&](const Node& each) { gone.insert(each.id); });
    editor.step->remove(file, node);
  } else {
    editor.write(file, *target.owner, target.body_with(nullptr));
  }
  int cleared = 0;
  editor.change_references(file, gone, [&](Json& id) {
    if (!target.inner.empty() && !(id.as_string() + "/").starts_with(entity + "/")) return;
    id = nullptr;
    ++cleared;
  });
  return Json::object({{"cleared_references", cleared}});
}

Json move_entity(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.tree(text_or(arguments, "document"));
  const Node& node = editor.own_node(file, text_or(arguments, "entity"));
  NodeState place = place_from(editor, file, arguments);
  for (const Node* above = file.document.find(place.parent); above != nullptr;
       above = above->parent) {
    if (above == &node) reject("authoring.cycle", {"'", node.id, "' cannot go inside itself"});
  }
  if (place.next == node.id) return Json::object();
  editor.write(file, node, node.body);
  place.body = node.body;
  editor.step->put(file, node.id, std::move(place));
  refuse_too_deep(node);
  return Json::object();
}

Json duplicate_entity(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.tree(text_or(arguments, "document"));
  const Node& top = editor.own_node(file, text_or(arguments, "entity"));
  std::vector<const Node*> originals;
  std::map<std::string, std::string> copies;
  for_each_node(top, [&](const Node& node) {
    originals.push_back(&node);
    copies[node.id] = random_id();
  });
  const std::string next = top.next != nullptr ? top.next->id : "";
  for (const Node* node : originals) {
    Json body = editor.with_references(*node, [&](Json& id) {
      const auto copy = copies.find(first_id(id.as_string()));
      if (copy != copies.end()) id = copy->second + id.as_string().substr(copy->first.size());
    });
    // An ID is a name too, by which gameplay finds a child.
    if (body.contains("id") && !effective(editor.library, {&file, node})->contains("name"))
      body.set("name", node->id);
    body.erase("id");
    const std::string& id = copies[node->id];
    editor.step->put(file, id,
                     node == &top ? NodeState{body, top.parent->id, next}
                                  : NodeState{body, copies[node->parent->id]});
    editor.write(file, *file.document.find(id), std::move(body));
  }
  return Json::object({{"entity", copies[top.id]}});
}

}  // namespace tw::editing
