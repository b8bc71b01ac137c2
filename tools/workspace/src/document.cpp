#include "document.hpp"

#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/workspace/shape.hpp>

#include "mistake.hpp"

namespace tw::editing {

DocumentKind kind_of(std::string_view path) {
  if (path.ends_with(".scene.json")) return DocumentKind::scene;
  return path.ends_with(".prefab.json") ? DocumentKind::prefab : DocumentKind::plain;
}

Json take_member(Json& object, std::string_view key) {
  Json* found = object.find(key);
  Json taken = found != nullptr ? std::move(*found) : Json();
  if (found != nullptr) object.erase(key);
  return taken;
}

void for_each_node(const Node& top, const NodeVisitor& visit) {
  visit(top);
  for (const Node* child = top.first_child; child != nullptr; child = child->next) {
    for_each_node(*child, visit);
  }
}

void Document::fill(Json file) {
  const bool is_tree = kind_ != DocumentKind::plain;
  if (is_tree ? !file.is_object() : file.is_null()) {
    throw Mistake{wrong_type(file, "the file", "an object")};
  }
  Json children = is_tree ? take_member(file, list_key(*root_)) : Json();
  put("", {.body = std::move(file)});
  fill_children(std::move(children), "");
  twins_ = {};
}

void Document::fill_children(Json children, const std::string& parent) {
  if (!children.is_null() && !children.is_array()) {
    throw Mistake{wrong_type(children, "a list of entities", "a list")};
  }
  for (Json& child : children.items()) fill_node(std::move(child), parent);
}

void Document::fill_node(Json description, const std::string& parent) {
  if (!description.is_object()) throw Mistake{wrong_type(description, "an entity", "an object")};
  Json children = take_member(description, "children");
  std::string id = text_or(description, "id");
  if (const Json* written = description.find("id")) {
    if (id.empty() || id.find('/') != std::string::npos) {
      throw Mistake{wrong_type(*written, "id", "text that is not empty and has no '/'")};
    }
    if (find(id) != nullptr) {
      throw Mistake{error_at(*written, "scene.duplicate_id",
                             concat({"the ID '", id, "' is used twice"}),
                             "Give one of them another.")};
    }
  } else {
    const std::uint64_t content = hash_combine(hash_json(description), hash_text(parent));
    // An earlier twin may have had this ID written since, so those in use are passed over.
    do {
      id = to_hex(hash_combine(content, twins_[content]++));
    } while (find(id) != nullptr);
  }
  put(id, {std::move(description), parent, ""});
  fill_children(std::move(children), id);
}

const Node* Document::find(std::string_view id) const {
  if (const auto found = nodes_.find(std::string(id)); found != nodes_.end()) return &found->second;
  return kind_ == DocumentKind::prefab && text_or(root_->body, "id") == id ? root_ : nullptr;
}

NodeState Document::state_of(const std::string& id) const {
  const auto found = nodes_.find(id);
  if (found == nodes_.end()) return {};
  const Node& node = found->second;
  return {node.body, node.parent != nullptr ? node.parent->id : "",
          node.next != nullptr ? node.next->id : ""};
}

void Document::rehash(Node* node) {
  if (node == nullptr) return;
  hash_ -= node->hash;
  node->hash = hash_json(node->body);
  for (const Node* known : {node, node->parent, node->next}) {
    node->hash = hash_combine(node->hash, known != nullptr ? hash_text(known->id) : 0);
  }
  if (node->body.is_null()) node->hash = 0;
  hash_ += node->hash;
}

void Document::unlink(Node& node) {
  if (node.parent == nullptr) return;
  (node.previous != nullptr ? node.previous->next : node.parent->first_child) = node.next;
  (node.next != nullptr ? node.next->previous : node.parent->last_child) = node.previous;
  rehash(node.previous);
}

void Document::link(Node& node, Node& parent, Node* next) {
  node.parent = &parent;
  node.next = next;
  node.previous = next != nullptr ? next->previous : parent.last_child;
  (node.previous != nullptr ? node.previous->next : parent.first_child) = &node;
  (next != nullptr ? next->previous : parent.last_child) = &node;
  rehash(node.previous);
}

void Document::put(const std::string& id, const NodeState& state) {
  const auto old = nodes_.find(id);
  const bool has_children = old != nodes_.end() && old->second.first_child != nullptr;
  const bool is_placed = !id.empty() && !state.body.is_null();
  const auto parent = nodes_.find(state.parent);
  const auto next = state.next.empty() ? nodes_.end() : nodes_.find(state.next);
  const bool has_place =
      parent != nodes_.end() && state.parent != id && state.next != id &&
      (state.next.empty() || (next != nodes_.end() && next->second.parent == &parent->second));
  if (is_placed ? !has_place : has_children && state.body.is_null()) {
    reject("authoring.damaged", {"a change to '", id, "' does not fit the document"});
  }
  Node* const above = is_placed ? &parent->second : nullptr;
  Node* const after = next != nodes_.end() ? &next->second : nullptr;
  Node& node = nodes_[id];
  node.id = id;
  node.body = state.body;
  unlink(node);
  if (is_placed) link(node, *above, after);
  rehash(&node);
  if (!is_placed && !id.empty()) nodes_.erase(id);
}

std::string_view Document::list_key(const Node& node) const {
  return &node == root_ && kind_ == DocumentKind::scene ? "entities" : "children";
}

Json Document::to_json(const Node& node) const {
  Json json = node.body;
  if (node.first_child == nullptr && list_key(node) == "children") return json;
  Json& list = json.set(list_key(node), Json::array());
  for (const Node* child = node.first_child; child != nullptr; child = child->next) {
    list.push_back(to_json(*child));
  }
  return json;
}

}  // namespace tw::editing
