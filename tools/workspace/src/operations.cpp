#include <algorithm>

#include <tickwork/workspace/shape.hpp>
#include <tickwork/workspace/workspace.hpp>

#include "editor.hpp"

namespace tw {
namespace editing {
namespace {

struct OperationType {
  std::string_view name;
  Operation run;
  /// The names of its arguments. One that ends in '?' is optional.
  std::string_view arguments;
  std::string_view description;
};

constexpr OperationType operation_types[] = {
    {"add_entity", add_entity, "document value parent? before?",
     R"(Adds an entity as a scene file would describe it, such as {"name": "hero", "position": [0, 0], "sprite": {"sheet": "art/hero"}} or {"prefab": "prefabs/tank"}. It may have an "id" and "children". Gives its ID.)"},
    {"remove_entity", remove_entity, "document entity",
     "Removes it and its children, and sets references to them to null."},
    {"move_entity", move_entity, "document entity parent? before?",
     "Reparents or reorders it. With neither argument it goes last, at the top level."},
    {"duplicate_entity", duplicate_entity, "document entity",
     "Copies it and its children, with new IDs. Gives the copy's ID."},
    {"set", set_value, "document entity? path value",
     "Sets a value of an entity, or adds a member: path \"installers.Health\" with value {} adds "
     "an "
     "installer. On an instance this is an override. With no entity, it sets a prefab's root, or a "
     "value in "
     "project.json or other JSON."},
    {"remove", remove_value, "document entity? path",
     "Removes a value, an installer, a behaviour or another member, even one that a prefab gives."},
    {"revert", revert_overrides, "document entity? path?",
     "Drops one override of an instance, or all of them but its name and place."},
    {"apply_overrides", apply_overrides, "document entity? path?",
     "Moves one override of an instance, or all of them but its name and place, into its prefab."},
    {"make_prefab", make_prefab, "document entity to",
     "Moves an entity into a new *.prefab.json, and leaves an instance in its place."},
    {"create_document", create_document, "document value?",
     "Makes project.json, a *.scene.json, a *.prefab.json, a *.sheet.json, import settings "
     "(FILE.import.json) or other JSON."},
    {"import", import_file, "from to",
     "Copies a file with those that it needs, or a folder's assets, into the project's folder "
     "'to'. Gives the assets' names."},
    {"move_file", move_file, "from to",
     "Moves or renames an asset or a document, and updates the documents that name it."},
    {"delete_file", delete_file, "file", "Deletes an asset or a document. Undo brings it back."},
};

constexpr std::string_view argument_shapes = R"({
  "document": {"type": "string", "description": "A file's path in the project: scenes/main.scene.json."},
  "entity": {"type": "string", "description": "An ID, or guard/turret for one inside an instance."},
  "parent": {"type": "string", "description": "The parent's ID."},
  "before": {"type": "string", "description": "The ID of the sibling that it goes before."},
  "path": {"type": "string", "description": "Such as position, sprite.tint, values.score or process.fields.target."},
  "value": {},
  "from": {"type": "string"}, "to": {"type": "string"}, "file": {"type": "string"}})";

Json shape_of(const OperationType& type, const Json& arguments) {
  Json properties = Json::object({{"op", Json::object({{"const", type.name}})}});
  Json required = Json::array({"op"});
  for (std::string_view rest = type.arguments; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    const std::string_view name = word.substr(0, word.find('?'));
    properties.set(name, arguments.at(name));
    if (name == word) required.push_back(name);
  }
  return Json::object({{"type", "object"},
                       {"description", type.description},
                       {"properties", properties},
                       {"required", required},
                       {"additionalProperties", false}});
}

int depth_of(const Json& json) {
  int depth = 0;
  for (const Json& item : json.items()) depth = std::max(depth, depth_of(item));
  for (const JsonMember& member : json.members()) depth = std::max(depth, depth_of(member.value));
  return depth + 1;
}

}  // namespace

Json run_operation(Editor& editor, const Json& operation) {
  constexpr int max_operation_depth = 32;
  or_reject(check_shape(operation, operation_shape(), "operation"));
  if (depth_of(operation) > max_operation_depth) {
    reject("authoring.too_deep",
           {"an operation can be nested at most ", max_operation_depth, " deep"});
  }
  const auto* type =
      std::ranges::find(operation_types, text_or(operation, "op"), &OperationType::name);
  return type->run(editor, operation);
}

}  // namespace editing

const Json& operation_shape() {
  static const Json shape = [] {
    const Json arguments = json_literal(editing::argument_shapes);
    Json choices = Json::array();
    for (const auto& type : editing::operation_types)
      choices.push_back(editing::shape_of(type, arguments));
    return Json::object({{"type", "object"}, {"anyOf", choices}});
  }();
  return shape;
}

}  // namespace tw
