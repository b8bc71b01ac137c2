#include <tickwork/editor_core/document.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

constexpr std::string_view scene_ending = ".scene.json";
constexpr std::string_view prefab_ending = ".prefab.json";

DocumentKind kind_at(std::string_view path) {
  if (path.ends_with(scene_ending)) return DocumentKind::scene;
  return path.ends_with(prefab_ending) ? DocumentKind::prefab : DocumentKind::plain;
}

void take_out(Node& node) {
  if (node.parent == nullptr) return;
  (node.previous != nullptr ? node.previous->next : node.parent->first_child) = node.next;
  (node.next != nullptr ? node.next->previous : node.parent->last_child) = node.previous;
  node.parent = node.previous = node.next = nullptr;
}

void put_before(Node& node, Node& parent, Node* next) {
  node.parent = &parent;
  node.next = next;
  node.previous = next != nullptr ? next->previous : parent.last_child;
  (node.previous != nullptr ? node.previous->next : parent.first_child) = &node;
  (next != nullptr ? next->previous : parent.last_child) = &node;
}

void visit_below(const Node& node, const std::function<void(const Node&)>& visit) {
  for (const Node* child = node.first_child; child != nullptr; child = child->next) {
    visit(*child);
    visit_below(*child, visit);
  }
}

Json with_children(const Node& node, std::string_view key) {
  Json json = node.body;
  if (!json.is_object() || (node.first_child == nullptr && key == "children")) return json;
  Json& list = json.set(key, Json::array());
  for (const Node* child = node.first_child; child != nullptr; child = child->next)
    list.push_back(with_children(*child, "children"));
  return json;
}

struct Placement {
  Node* parent = nullptr;
  Node* next = nullptr;
};

/// A node goes before its next sibling, so that one must be in place first.
void put_in_place(std::unordered_map<Node*, Placement>& waiting) {
  std::vector<std::pair<Node*, Placement>> chain;
  while (!waiting.empty()) {
    for (auto at = waiting.begin(); at != waiting.end();
         at = waiting.find(chain.back().second.next)) {
      chain.emplace_back(*at);
      waiting.erase(at);
    }
    for (; !chain.empty(); chain.pop_back())
      put_before(*chain.back().first, *chain.back().second.parent, chain.back().second.next);
  }
}

bool is_generated(std::string_view id) {
  return id.size() == 16 && id.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// The asset that says most about what an entity is, or empty text.
std::string main_asset_of(const Json& body) {
  constexpr std::pair<std::string_view, std::string_view> fields[] = {{"model", "asset"},
                                                                      {"sprite", "sheet"},
                                                                      {"tile_map", "map"},
                                                                      {"particles", "style"},
                                                                      {"sound", "sound"}};
  std::string asset = text_or(body, "prefab");
  for (const auto& [member, field] : fields) {
    if (asset.empty() && body.contains(member)) asset = text_or(body.at(member), field);
  }
  return asset;
}

}  // namespace

std::string Node::title() const {
  if (std::string name = text_or(body, "name"); !name.empty()) return name;
  if (std::string written = text_or(body, "id", id); !written.empty() && !is_generated(written))
    return written;
  const std::string asset = main_asset_of(body);
  if (!asset.empty()) return std::string(file_name(asset));
  return text_or(body, "id", id);
}

Document::Document(std::string document_path)
    : path(std::move(document_path)), kind(kind_at(path)), root_(&nodes_[""]) {}

const Node* Document::find(std::string_view id) const {
  const auto found = nodes_.find(std::string(id));
  return found != nodes_.end() ? &found->second : nullptr;
}

void Document::for_each(const std::function<void(const Node&)>& visit) const {
  visit_below(*root_, visit);
}

Json Document::to_json() const {
  return with_children(*root_, kind == DocumentKind::scene ? "entities" : "children");
}

std::string Document::name() const {
  if (kind == DocumentKind::plain) return path.substr(0, path.rfind('.'));
  return path.substr(
      0, path.size() - (kind == DocumentKind::scene ? scene_ending : prefab_ending).size());
}

bool Document::apply(Json rows, bool replaces_all) {
  if (replaces_all) {
    nodes_.clear();
    root_ = &nodes_[""];
  }
  bool has_moves = replaces_all;
  std::unordered_map<Node*, Placement> waiting;
  std::vector<Node*> removed;
  for (Json& row : rows.items()) {
    Node& node = nodes_[row.at("id").as_string()];
    node.id = row.at("id").as_string();
    node.body = std::move(row.at("body"));
    if (&node == root_) continue;
    if (node.body.is_null()) {
      has_moves = true;
      removed.push_back(&node);
      continue;
    }
    const std::string& next = row.at("next").as_string();
    const Placement place{&nodes_[row.at("parent").as_string()],
                          next.empty() ? nullptr : &nodes_[next]};
    has_moves = has_moves || node.parent != place.parent || node.next != place.next;
    waiting[&node] = place;
  }
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): any order unlinks them.
  for (const auto& [node, place] : waiting) take_out(*node);
  for (Node* node : removed) take_out(*node);
  for (const Node* node : removed) nodes_.erase(std::string(node->id));
  put_in_place(waiting);
  return has_moves;
}

}  // namespace tw::editor
