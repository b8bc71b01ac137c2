#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include <tickwork/json/json.hpp>

namespace tw::editing {

enum class DocumentKind : std::uint8_t { scene, prefab, plain };

[[nodiscard]] DocumentKind kind_of(std::string_view path);

/// All that an edit can change about one node. The root's ID is empty.
struct NodeState {
  Json body;  ///< Its members apart from its children. Null if it does not exist.
  std::string parent;
  std::string next;  ///< The sibling after it. Empty if it is the last.
};

struct Node {
  std::string id;
  Json body;
  Node* parent = nullptr;
  Node* previous = nullptr;
  Node* next = nullptr;
  Node* first_child = nullptr;
  Node* last_child = nullptr;
  std::uint64_t hash = 0;
};

using NodeVisitor = std::function<void(const Node&)>;

/// A file as a tree of entities, in which a change costs the same whatever the size. An entity that
/// the file gives no ID has one here, made from its content, which is written when it is needed.
class Document {
public:
  explicit Document(DocumentKind kind) : kind_(kind), root_(&nodes_[""]) {}
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Fills an empty document. Rejects a file that is no tree of entities with IDs of their own.
  void fill(Json file);

  [[nodiscard]] DocumentKind kind() const { return kind_; }
  [[nodiscard]] bool exists() const { return !root_->body.is_null(); }
  [[nodiscard]] const Node& root() const { return *root_; }
  /// Null if there is none. A prefab's root answers to the ID in its body too.
  [[nodiscard]] const Node* find(std::string_view id) const;
  [[nodiscard]] std::size_t entity_count() const { return nodes_.size() - 1; }
  /// Of everything, order included.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  [[nodiscard]] NodeState state_of(const std::string& id) const;
  /// The parent and the next sibling must exist, and a node that goes must have no children.
  void put(const std::string& id, const NodeState& state);

  /// "entities" for a scene's root, and otherwise "children".
  [[nodiscard]] std::string_view list_key(const Node& node) const;
  [[nodiscard]] Json to_json(const Node& node) const;

private:
  void fill_node(Json description, const std::string& parent);
  void fill_children(Json children, const std::string& parent);
  void rehash(Node* node);
  void unlink(Node& node);
  void link(Node& node, Node& parent, Node* next);

  DocumentKind kind_;
  std::unordered_map<std::string, Node> nodes_;
  Node* root_;
  std::uint64_t hash_ = 0;
  std::unordered_map<std::uint64_t, std::uint64_t> twins_;
};

/// Parents first. The visitor may change bodies, but not the tree.
void for_each_node(const Node& top, const NodeVisitor& visit);

/// Takes the member out, and gives null if there was none.
[[nodiscard]] Json take_member(Json& object, std::string_view key);

}  // namespace tw::editing
