#pragma once

#include <cstddef>
#include <cstdint>

#include <tickwork/model/list.hpp>
#include <tickwork/model/map.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw::modelling {

class Transaction;

/// Objects, lists and dictionaries inside one another. More could not be read back from JSON.
inline constexpr int max_nesting = 100;

/// The parent of a root, or of what the running command has removed.
struct Anchor : Node {
  explicit Anchor(Transaction& owner);

  Transaction* transaction;
};

[[nodiscard]] inline NodeKind kind_of(const Node& node) { return node.tw_type->kind; }
[[nodiscard]] inline bool is_slot(const Node& node) {
  return kind_of(node) == NodeKind::slot || kind_of(node) == NodeKind::entry;
}
[[nodiscard]] inline const Type& described_type(const Node& node) { return node.tw_type->type(); }
[[nodiscard]] inline void* address_of(const Node& node) {
  return node.tw_type->self(const_cast<Node*>(&node));
}

[[nodiscard]] inline Node& field_of(const Node& object, std::size_t index) {
  return *object.tw_type->fields[index]().node(
      described_type(object).field(address_of(object), index));
}
/// What its parent, an object, declares about it.
[[nodiscard]] inline const Field& declaration_of(const Node& field) {
  return described_type(*field.tw_parent).fields[field.tw_index];
}

/// Null if the node has never been attached.
[[nodiscard]] const Anchor* anchor_of(const Node& node);

/// Calls `visit(child, index)`.
template <class Visit>
void for_each_child(const Node& node, Visit visit) {
  std::uint32_t index = 0;
  if (kind_of(node) == NodeKind::object) {
    for (; index < node.tw_type->fields.size(); ++index) visit(field_of(node, index), index);
  } else if (kind_of(node) == NodeKind::list) {
    for (const ListItem& item : static_cast<const List&>(node).items) visit(*item.node, index++);
  } else if (kind_of(node) == NodeKind::map) {
    Entry* entry = static_cast<const Dictionary&>(node).first_entry;
    for (; entry != nullptr; entry = entry->next) visit(*entry, index);
  } else if (is_slot(node)) {
    if (Node* child = static_cast<const Slot&>(node).child) visit(*child, index);
  }
}

/// Faults, having attached nothing, if the tree under `node` may not go under `parent`.
void check_attachable(Node& node, const Node& parent);
/// Gives the node, and all under it, their places. It must have passed `check_attachable`.
void link(Node& node, Node& parent, std::uint32_t index, std::uint64_t stamp) noexcept;

/// For messages: the path, or else the type.
[[nodiscard]] String describe_node(const Node& node);

}  // namespace tw::modelling
