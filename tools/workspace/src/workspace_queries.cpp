#include <algorithm>

#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

#include "workspace_state.hpp"

namespace tw {
namespace {

constexpr std::size_t max_listed_children = 100;

Json entity_row(const editing::Node& node) {
  Json row = Json::object({{"entity", node.id}});
  if (node.parent != nullptr && !node.parent->id.empty()) row.set("parent", node.parent->id);
  Json others = Json::array();
  for (const JsonMember& member : node.body.members()) {
    if (member.key == "name" || member.key == "prefab" || member.key == "position") {
      row.set(member.key, member.value);
    } else if (member.key != "id" && member.key != "format") {
      others.push_back(member.key);
    }
  }
  row.set("has", std::move(others));
  return row;
}

bool holds_text(std::string text, std::string wanted) {
  for (std::string* each : {&text, &wanted}) {
    for (char& letter : *each)
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
  }
  return text.find(wanted) != std::string::npos;
}

}  // namespace

Result<Json> Workspace::read(const std::string& path, const std::string& entity) {
  return editing::catching([&] {
    editing::Editor editor = state_->editor();
    editing::OpenFile& file = entity.empty() ? editor.library.open(path) : editor.tree(path);
    Json result = editing::summary_of(file);
    const editing::Node& root = file.document.root();
    if (file.document.kind() == editing::DocumentKind::plain) {
      result.set("value", root.body);
      result.set("diagnostics", to_json(editing::check_plain(editor.library, file)));
      return result;
    }
    if (file.document.kind() == editing::DocumentKind::scene && entity.empty()) {
      result.set("value", root.body);
      result.set("entity_count", file.document.entity_count());
      return result;
    }
    const editing::Target target = editor.target(file, entity);
    result.set("value", target.own_layer());
    if (target.owner->body.contains("prefab")) {
      result.set("effective", editing::effective(editor.library, target).value_or(Json()));
    }
    Json children = Json::array();
    for (const editing::Node* child = target.inner.empty() ? target.owner->first_child : nullptr;
         child != nullptr && children.size() < max_listed_children; child = child->next) {
      children.push_back(child->id);
    }
    result.set("children", std::move(children));
    Json inside = Json::array();
    for (const std::string& inner : editing::inner_entities(editor.library, *target.owner)) {
      if (inside.size() < max_listed_children)
        inside.push_back(concat({target.owner->id, target.owner->id.empty() ? "" : "/", inner}));
    }
    if (inside.size() > 0) result.set("inside_prefab", std::move(inside));
    result.set("diagnostics", to_json(editor.check(file, *target.owner)));
    return result;
  });
}

Result<Json> Workspace::find_entities(const std::string& path, const EntityQuery& query) {
  return editing::catching([&] {
    editing::Editor editor = state_->editor();
    editing::OpenFile& file = editor.tree(path);
    const editing::Node& top =
        query.parent.empty() ? file.document.root() : editor.own_node(file, query.parent);
    const editing::ValuePath member = editing::parse_value_path(query.member);
    Json rows = Json::array();
    std::size_t total = 0;
    editing::for_each_node(top, [&](const editing::Node& node) {
      if (&node == &top ||
          !(holds_text(node.id, query.text) || holds_text(text_or(node.body, "name"), query.text)))
        return;
      if (!member.empty()) {
        const Json whole = editing::effective(editor.library, {&file, &node}).value_or(Json());
        if (editing::value_at(whole, member) == nullptr) return;
      }
      if (total++ >= query.first && rows.size() < query.count) rows.push_back(entity_row(node));
    });
    Json result = editing::summary_of(file);
    result.set("total", total);
    result.set("entities", std::move(rows));
    return result;
  });
}

Result<Json> Workspace::nodes(const std::string& path, const std::set<std::string>* ids) {
  return editing::catching([&] {
    const editing::OpenFile& file = state_->library.open(path);
    Json result = editing::summary_of(file);
    Json& rows = result.set("rows", Json::array());
    const auto add = [&](const std::string& id) {
      editing::NodeState state = file.document.state_of(id);
      Json& row = rows.push_back(Json::object({{"id", id}}));
      row.set("body", std::move(state.body));
      row.set("parent", std::move(state.parent));
      row.set("next", std::move(state.next));
    };
    if (ids != nullptr) {
      for (const std::string& id : *ids) add(id);
    } else {
      editing::for_each_node(file.document.root(),
                             [&](const editing::Node& node) { add(node.id); });
    }
    return result;
  });
}

Json Workspace::assets() {
  Json rows = Json::array();
  const editing::AssetList assets(state_->library);
  for (const ListedAsset& asset : assets.all()) {
    Json& row = rows.push_back(
        Json::object({{"name", asset.name}, {"path", asset.path}, {"kind", asset.importer}}));
    if (!asset.id.empty()) row.set("id", asset.id);
  }
  return rows;
}

Result<std::string> Workspace::scene_with(const std::string& path, const Json& more_entities) {
  return editing::catching([&] {
    const editing::OpenFile& file = state_->editor().tree(path);
    Json scene = file.document.to_json(file.document.root());
    if (file.document.kind() == editing::DocumentKind::prefab) {
      const Json instance =
          Json::object({{"prefab", file.path.substr(0, file.path.rfind(".prefab.json"))}});
      scene = Json::object({{"entities", Json::array({instance})}});
    }
    for (const Json& entity : more_entities.items()) scene.at("entities").push_back(entity);
    return to_string(scene, JsonStyle::readable);
  });
}

}  // namespace tw
