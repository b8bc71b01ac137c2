#pragma once

#include <type_traits>

#include <tickwork/process/process_base.hpp>

// Walking and changing the tree's links. Nothing here recurses, so depth is no limit.

namespace tw::detail {

static_assert(std::is_standard_layout_v<ProcessBase>, "a node must share its process's address");

inline ProcessBase& process_of(Node& node) { return reinterpret_cast<ProcessBase&>(node); }
inline const ProcessBase& process_of(const Node& node) {
  return reinterpret_cast<const ProcessBase&>(node);
}

inline ProcessHandle handle_of(const Node* node) {
  return node != nullptr ? node->handle : ProcessHandle{};
}

/// The next node under `top`, parents first, that is not in the branch of `node`.
inline Node* after_branch(const Node& node, const Node* top) {
  for (const Node* at = &node; at != top && at != nullptr; at = at->parent) {
    if (at->next_sibling != nullptr) return at->next_sibling;
  }
  return nullptr;
}

inline Node* next_parents_first(const Node& node, const Node* top) {
  return node.first_child != nullptr ? node.first_child : after_branch(node, top);
}

inline Node* previous_parents_first(const Node& node) {
  Node* at = node.previous_sibling;
  if (at == nullptr) return node.parent;
  while (at->last_child != nullptr) at = at->last_child;
  return at;
}

inline Node* first_children_first(Node& top) {
  Node* at = &top;
  while (at->first_child != nullptr) at = at->first_child;
  return at;
}

inline Node* next_children_first(const Node& node, const Node* top) {
  if (&node == top) return nullptr;
  return node.next_sibling != nullptr ? first_children_first(*node.next_sibling) : node.parent;
}

/// The visitor must leave the links alone.
template <class Visitor>
void for_each_in_branch(Node& top, Visitor visitor) {
  for (Node* node = &top; node != nullptr; node = next_parents_first(*node, &top)) visitor(*node);
}

inline void link_last(Node& parent, Node& child) {
  child.parent = &parent;
  child.previous_sibling = parent.last_child;
  (parent.last_child != nullptr ? parent.last_child->next_sibling : parent.first_child) = &child;
  parent.last_child = &child;
}

inline void unlink_from_parent(Node& child) {
  Node* const before = child.previous_sibling;
  Node* const after = child.next_sibling;
  (before != nullptr ? before->next_sibling : child.parent->first_child) = after;
  (after != nullptr ? after->previous_sibling : child.parent->last_child) = before;
  child.parent = child.previous_sibling = child.next_sibling = nullptr;
}

}  // namespace tw::detail
