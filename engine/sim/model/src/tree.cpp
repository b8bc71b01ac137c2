#include "tree.hpp"

#include <tickwork/core/fault.hpp>
#include <tickwork/model/path.hpp>
#include <tickwork/model/registry.hpp>

#include "transaction.hpp"

namespace tw::modelling {
namespace {

constexpr NodeType anchor_type{.kind = NodeKind::anchor};

int nesting_of(const Node& node) {
  const NodeKind kind = kind_of(node);
  return kind == NodeKind::object || kind == NodeKind::list || kind == NodeKind::map ? 1 : 0;
}

void check_subtree(Node& node, int outer_nesting, bool is_field_of_root) {
  const int nesting = outer_nesting + nesting_of(node);
  if (nesting > max_nesting) {
    fail("model.too_deep", {"a model's objects and containers may nest ", max_nesting, " deep"},
         {"Keep a long chain in a list, or make its links persistent objects."});
  }
  if (node.tw_type == &node_type_of<Registry>() && !is_field_of_root) {
    fail("model.misplaced_registry", {"a Registry must be a field of the root"});
  }
  for_each_child(node, [&](Node& child, std::uint32_t index) {
    if (kind_of(node) == NodeKind::object) child.tw_type = &node.tw_type->fields[index]();
    check_subtree(child, nesting, outer_nesting == 0);
  });
}

}  // namespace

Anchor::Anchor(Transaction& owner) : transaction(&owner) { tw_type = &anchor_type; }

const Anchor* anchor_of(const Node& node) {
  const Node* top = node.tw_parent;
  if (top == nullptr) return nullptr;
  while (top->tw_parent != nullptr) top = top->tw_parent;
  return static_cast<const Anchor*>(top);
}

void check_attachable(Node& node, const Node& parent) {
  int nesting = 0;
  for (const Node* above = &parent; above != nullptr; above = above->tw_parent) {
    nesting += nesting_of(*above);
  }
  check_subtree(node, nesting, false);
}

void link(Node& node, Node& parent, std::uint32_t index, std::uint64_t stamp) noexcept {
  node.tw_parent = &parent;
  node.tw_index = index;
  node.tw_stamp = stamp;
  for_each_child(node, [&](Node& child, std::uint32_t at) { link(child, node, at, stamp); });
}

String describe_node(const Node& node) {
  if (!is_attached(node)) {
    return node.tw_type == nullptr ? "a field"
                                   : "an unattached " + String(described_type(node).name);
  }
  const ModelPath path = path_of(node);
  return path.text().empty() ? "the root" : "'" + String(path.text()) + "'";
}

bool is_a(const NodeType& type, const NodeType& wanted) {
  if (&wanted == &node_type_of<ModelObject>()) return type.kind == NodeKind::object;
  const NodeType* ancestor = &type;
  while (ancestor != &wanted && ancestor->base != nullptr) ancestor = &ancestor->base();
  return ancestor == &wanted;
}

LooseNode clone_node(const Node* node) {
  return LooseNode(node != nullptr ? node->tw_type->clone(*node) : nullptr);
}

const Node* parent_object(const Node& node) {
  const Node* parent = node.tw_parent;
  while (parent != nullptr && kind_of(*parent) != NodeKind::object) parent = parent->tw_parent;
  return parent;
}

const Node* root_object(const Node& node) {
  const Anchor* anchor = anchor_of(node);
  if (anchor == nullptr || anchor->transaction->is_removal(*anchor)) return nullptr;
  return &anchor->transaction->root();
}

void fail_attached_twice(const Node& node) {
  fail("model.attached_twice",
       {std::string_view(describe_node(node)), " already has an owner, and cannot have two"},
       {"Move it with take(), or copy it with tw::clone()."});
}

void fail_empty(const Node& field) {
  fail("model.empty", {std::string_view(describe_node(field)), " is empty"},
       {"Test it with `if` first."});
}

void fail_nothing_to_add() { fail("model.empty", {"an empty Owned has no object to add"}); }

}  // namespace tw::modelling
