#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <tickwork/state/catalogue.hpp>
#include <tickwork/state/describe.hpp>

// What every field, object and container of a model is made of. Games name nothing in
// `tw::modelling`.

namespace tw {

template <class T>
class Tracked;

namespace modelling {

class Node;
struct NodeType;
using NodeTypeRef = const NodeType& (*)();

enum class NodeKind : std::uint8_t { value, object, slot, list, map, entry, anchor };

struct NodeType {
  NodeKind kind = NodeKind::anchor;
  TypeRef type = nullptr;
  Node* (*create)() = nullptr;  ///< Null for an abstract type, like `clone`.
  Node* (*clone)(const Node& node) = nullptr;
  void (*destroy)(Node* node) = nullptr;
  /// These two convert to and from the address that `type` works on.
  void* (*self)(Node* node) = nullptr;
  Node* (*node)(void* self) = nullptr;
  /// Exchanges the contents of two values, unrecorded.
  void (*swap)(Node& left, Node& right) = nullptr;

  std::span<const NodeTypeRef> fields;  ///< In the order of `Type::fields`.
  NodeTypeRef base = nullptr;
  NodeTypeRef element = nullptr;
  TypeRef key = nullptr;
};

/// A node's place in a tree belongs to the node, so copying and assigning leave it alone.
class Node {
public:
  constexpr Node() = default;
  constexpr Node(const Node& /*other*/) {}
  // NOLINTNEXTLINE(*-unhandled-self-assignment, cert-oop54-cpp): it does nothing.
  constexpr Node& operator=(const Node& /*other*/) { return *this; }
  ~Node() = default;

  Node* tw_parent = nullptr;          ///< Null until it is attached to a model.
  const NodeType* tw_type = nullptr;  ///< Set by whatever holds it.
  /// The number of the last command that attached it, or changed anything in it.
  std::uint64_t tw_stamp : 40 = 0;
  std::uint64_t tw_record : 24 = 0;  ///< In the running command; 0 if that has not touched it.
  std::uint32_t tw_index = 0;        ///< Among its parent's fields or items.
};

template <class T>
concept IsNode = std::derived_from<T, Node>;

/// What holds a `T` inside a model.
template <class T>
using NodeOf = std::conditional_t<IsNode<T>, T, Tracked<T>>;

template <class N>
const NodeType& node_type_of();

/// Keeps an attached value's old contents. Faults outside a command.
void record_value(Node& node);
[[noreturn]] void fail_attached_twice(const Node& node);

inline void require_unattached(const Node& node) {
  if (node.tw_parent != nullptr) [[unlikely]]
    fail_attached_twice(node);
}

/// Owns a node that nothing holds yet.
class LooseNode {
public:
  LooseNode() = default;
  explicit LooseNode(Node* node) : node_(node) {}
  LooseNode(LooseNode&& other) noexcept : node_(other.release()) {}
  LooseNode& operator=(LooseNode&& other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~LooseNode() {
    if (node_ != nullptr) node_->tw_type->destroy(node_);
  }

  [[nodiscard]] Node* get() const { return node_; }
  [[nodiscard]] Node* release() { return std::exchange(node_, nullptr); }

private:
  Node* node_ = nullptr;
};

[[nodiscard]] LooseNode clone_node(const Node* node);

template <class N>
inline const CatalogueEntry object_entry{"model_type", type_name<N>, &type_of<N>,
                                         &node_type_of<N>()};

template <class N, class... Arguments>
[[nodiscard]] Node* new_node(Arguments&&... arguments) {
  if constexpr (N::tw_kind == NodeKind::object) static_cast<void>(&object_entry<N>);
  Node* node = world_new<N>(std::forward<Arguments>(arguments)...);
  node->tw_type = &node_type_of<N>();
  return node;
}

template <class... Members>
constexpr auto own_field_types(detail::FieldList<Members...> /*fields*/) {
  static_assert((IsNode<typename detail::TraitsOf<Members>::Value> && ...),
                "A write to a plain member cannot be seen. Make each field of a model object a "
                "tw::Tracked, tw::Owned, tw::TrackedList, tw::TrackedMap or another model object");
  return std::array<NodeTypeRef, sizeof...(Members)>{
      &node_type_of<typename detail::TraitsOf<Members>::Value>...};
}

template <class T>
constexpr auto list_field_types() {
  using Layout = detail::RecordLayout<T>;
  std::array<NodeTypeRef, Layout::count> types{};
  std::size_t index = 0;
  if constexpr (Layout::has_base) {
    for (NodeTypeRef type : list_field_types<typename Layout::Base>()) types[index++] = type;
  }
  for (NodeTypeRef type : own_field_types(typename Layout::Own{})) types[index++] = type;
  return types;
}

template <class T>
inline constexpr auto field_types = list_field_types<T>();

template <class N>
constexpr NodeType make_node_type() {
  NodeType type{.kind = N::tw_kind, .type = &type_of<N>};
  if constexpr (!std::is_abstract_v<N>) {
    type.create = [] { return new_node<N>(); };
    type.clone = [](const Node& node) { return new_node<N>(static_cast<const N&>(node)); };
    type.destroy = [](Node* node) { world_delete(static_cast<N*>(node)); };
  }
  type.self = [](Node* node) -> void* { return static_cast<N*>(node); };
  type.node = [](void* self) -> Node* { return static_cast<N*>(self); };
  if constexpr (N::tw_kind == NodeKind::object) {
    using Layout = detail::RecordLayout<N>;
    type.fields = field_types<N>;
    if constexpr (Layout::has_base) type.base = &node_type_of<typename Layout::Base>;
  } else {
    N::tw_describe(type);
  }
  return type;
}

template <class N>
const NodeType& node_type_of() {
  static constexpr NodeType type = make_node_type<N>();
  return type;
}

/// Whether a node of type `type` may stand where `wanted` is declared.
[[nodiscard]] bool is_a(const NodeType& type, const NodeType& wanted);

/// Null if `node` is null or of another type.
template <class N>
[[nodiscard]] N* node_cast(const Node* node) {
  const bool fits =
      node != nullptr && node->tw_type != nullptr && is_a(*node->tw_type, node_type_of<N>());
  return fits ? static_cast<N*>(const_cast<Node*>(node)) : nullptr;
}

void hash_container(StateHasher& hasher, const Node& container);
void write_container(ValueWriter& writer, const void* container);
void read_container(ValueReader& reader, const Json& json, void* container);

template <class N>
struct DescribeContainer {
  static constexpr std::size_t packed_bytes = unpacked;
  static void hash(StateHasher& hasher, const N& container) { hash_container(hasher, container); }
  static constexpr void fill_container(Type& type, std::string_view name, TypeRef element) {
    type.name = name;
    type.kind = TypeKind::custom;
    type.element = element;
    type.write = &write_container;
    type.read = &read_container;
  }
};

}  // namespace modelling
}  // namespace tw
