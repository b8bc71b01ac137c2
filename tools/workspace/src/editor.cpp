#include "editor.hpp"

#include <algorithm>

#include <tickwork/files/path.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editing {
namespace {

bool mentions(const Json& json, const std::set<std::string>& ids) {
  if (json.is_string()) return ids.contains(first_id(json.as_string()));
  return std::ranges::any_of(json.items(), [&](const Json& item) { return mentions(item, ids); }) ||
         std::ranges::any_of(json.members(),
                             [&](const JsonMember& each) { return mentions(each.value, ids); });
}

Diagnostic no_entity(const OpenFile& file, const std::string& entity) {
  std::vector<std::string_view> ids;
  std::string named;
  for_each_node(file.document.root(), [&](const Node& node) {
    if (!node.id.empty()) ids.emplace_back(node.id);
    if (named.empty() && text_or(node.body, "name") == entity) named = node.id;
  });
  return {.code = "scene.unknown_id",
          .message = concat({"'", file.path, "' has no entity with the ID '", entity, "'"}),
          .remedy = named.empty() || entity.empty()
                        ? choose_from(entity, ids)
                        : concat({"That is the name of '", named, "'."})};
}

Diagnostic no_inner_entity(Library& library, const Target& target) {
  const std::vector<std::string> inner = inner_entities(library, *target.owner);
  return {.code = "scene.orphaned_override",
          .message =
              concat({"the prefab of '", target.owner->id, "' has no entity '", target.inner, "'"}),
          .remedy =
              choose_from(target.inner, std::vector<std::string_view>(inner.begin(), inner.end()))};
}

}  // namespace

std::string first_id(std::string_view reference) {
  return std::string(reference.substr(0, reference.find('/')));
}

const AssetList& Editor::assets() { return assets_ ? *assets_ : assets_.emplace(library); }

OpenFile& Editor::tree(std::string_view path) {
  OpenFile& file = library.open(path);
  if (file.document.kind() != DocumentKind::plain) return file;
  reject("authoring.no_entities",
         {"'", file.path, "' is not a scene or a prefab, so it has no entities"});
}

Target Editor::owned_target(OpenFile& file, const std::string& entity) {
  const std::optional<Target> found = locate(file, entity);
  if (!found) throw Mistake{no_entity(file, entity)};
  return *found;
}

Target Editor::target(OpenFile& file, const std::string& entity) {
  Target found = owned_target(file, entity);
  if (!found.inner.empty() && !effective(library, found))
    throw Mistake{no_inner_entity(library, found)};
  return found;
}

const Node& Editor::own_node(OpenFile& file, const std::string& entity) {
  const Target found = target(file, entity);
  if (found.inner.empty() && found.owner->parent != nullptr) return *found.owner;
  reject("authoring.not_own_entity",
         {"'", entity, "' is a prefab's root, or is inside an instance"},
         "Inside an instance, set and remove_entity work. For the rest, edit the prefab.");
}

SchemaWalk Editor::start_walk() {
  const Result<const Json*> keys =
      catching([&] { return library.slot("project.json").document.root().body.find("keys"); });
  return {schema_, keys.value_or(nullptr)};
}

std::string Editor::process_type(const Target& target) {
  if (!target.own_layer().contains("process")) return {};
  const std::optional<Json> whole = effective(library, target);
  return whole && whole->contains("process") ? text_or(whole->at("process"), "type") : "";
}

Result<> Editor::check_reference(OpenFile& file, const std::string& id) {
  const std::optional<Target> found = id.empty() ? std::nullopt : locate(file, id);
  if (!found) return failure(no_entity(file, id));
  if (!found->inner.empty() && !effective(library, *found))
    return failure(no_inner_entity(library, *found));
  return {};
}

std::vector<Finding> Editor::check(const Target& target) {
  SchemaWalk walk = start_walk();
  walk.on_entity = [&](Json& id) { return check_reference(*target.file, id.as_string()); };
  walk.on_asset = [&](std::string_view kind, const std::string& name) {
    return kind == "prefab" && library.prefab(name) != nullptr ? Result<>()
                                                               : assets().require(kind, name);
  };
  Json layer = target.own_layer();
  walk.entity(layer, process_type(target));
  return std::move(walk.findings);
}

Diagnostics Editor::check(OpenFile& file, const Node& node) {
  Diagnostics problems;
  const auto add = [&](const Target& target, Diagnostic problem) {
    problem.message = concat({"entity '", node.id, target.inner.empty() ? "" : "/", target.inner,
                              "': ", problem.message});
    problem.place = {.file = file.path};
    problems.push_back(std::move(problem));
  };
  std::vector<Target> targets{{&file, &node}};
  if (const Json* overrides = node.body.find("overrides")) {
    for (const JsonMember& each : overrides->members()) targets.push_back({&file, &node, each.key});
  }
  for (const Target& each : targets) {
    if (!inherited_by(library, each)) add(each, no_inner_entity(library, each));
    for (Finding& finding : check(each)) add(each, std::move(finding.diagnostic));
  }
  return problems;
}

void Editor::require_right(const Target& target, std::span<const PathStep> written) {
  for (Finding& finding : check(target)) {
    if (overlap(finding.path, written)) throw Mistake{std::move(finding.diagnostic)};
  }
  if (written.empty() || written.front().key == "prefab") {
    const std::string name = text_or(target.own_layer(), "prefab");
    if (OpenFile* prefab = name.empty() ? nullptr : library.prefab(name))
      refuse_cycle(library, *target.file, *prefab);
  }
  std::vector<const Node*> referred;
  static_cast<void>(with_references(*target.owner, [&](Json& id) {
    const Node* node = target.file->document.find(first_id(id.as_string()));
    if (node != nullptr && !node->id.empty() && !node->body.contains("id"))
      referred.push_back(node);
  }));
  for (const Node* node : referred) write(*target.file, *node, node->body);
}

Json Editor::with_references(const Node& node, const std::function<void(Json&)>& change) {
  SchemaWalk walk = start_walk();
  walk.on_entity = [&](Json& id) {
    change(id);
    return Result<>();
  };
  Json body = node.body;
  walk.entity(body, process_type({nullptr, &node}));
  if (Json* overrides = body.find("overrides")) {
    for (JsonMember& each : overrides->members())
      walk.entity(each.value, process_type({nullptr, &node, each.key}));
  }
  return body;
}

void Editor::change_references(OpenFile& file, const std::set<std::string>& ids,
                               const std::function<void(Json&)>& change) {
  for_each_node(file.document.root(), [&](const Node& node) {
    if (!mentions(node.body, ids)) return;
    Json body = with_references(node, [&](Json& id) {
      if (ids.contains(first_id(id.as_string()))) change(id);
    });
    if (!(body == node.body)) write(file, node, std::move(body));
  });
}

void Editor::write(OpenFile& file, const Node& node, Json body) {
  if (!node.id.empty() && !body.contains("id")) {
    // Its name was its prefab's, and would otherwise become the ID.
    if (const std::string prefab = text_or(body, "prefab");
        !prefab.empty() && !body.contains("name")) {
      const std::optional<Json> given = inherited_by(library, {&file, &node});
      if (!given->contains("name")) body.set("name", file_name(prefab));
    }
    body.set("id", node.id);
  }
  sort_members(body);
  step->set_body(file, node, std::move(body));
}

}  // namespace tw::editing
