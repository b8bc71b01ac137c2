#pragma once

#include <concepts>
#include <type_traits>

#include <tickwork/model/node.hpp>

namespace tw {

/// The base of every struct in a model, the root included. Each of its `TW_FIELDS` is a `Tracked`,
/// an `Owned`, a `TrackedList`, a `TrackedMap` or another model object. Until it is attached to a
/// model it is a plain value, which anyone may fill, copy and move.
struct ModelObject : modelling::Node {
  TW_FIELDS()

  static constexpr modelling::NodeKind tw_kind = modelling::NodeKind::object;
  /// For `TW_REGISTER`, which a type needs if only files ever make one.
  template <class Self>
  static const void* tw_register_as() {
    return &modelling::object_entry<Self>;
  }
};

namespace modelling {

/// The nearest object above the node; null for a root, and for what is not attached.
[[nodiscard]] const Node* parent_object(const Node& node);
[[nodiscard]] const Node* root_object(const Node& node);

template <class Like, class T>
using ConstLike = std::conditional_t<std::is_const_v<Like>, const T, T>;

template <class Derived, class Base>
constexpr bool declares_extending() {
  using Layout = detail::RecordLayout<Derived>;
  if constexpr (std::same_as<Derived, Base> || std::same_as<Base, ModelObject>) {
    return true;
  } else if constexpr (Layout::has_base) {
    return declares_extending<typename Layout::Base, Base>();
  } else {
    return false;
  }
}

}  // namespace modelling

/// Whether the field or object is in a model, and no command has removed it.
[[nodiscard]] inline bool is_attached(const modelling::Node& node) {
  return modelling::root_object(node) != nullptr;
}

/// The object as a derived type, or null if it is not one. It must be in a model or a container.
template <std::derived_from<ModelObject> Derived, std::derived_from<ModelObject> Base>
[[nodiscard]] auto* as(Base& object) {
  return static_cast<modelling::ConstLike<Base, Derived>*>(modelling::node_cast<Derived>(&object));
}

/// The object that owns a field or an object, through any containers. Null if there is none, or it
/// is not a `Parent`.
template <class Parent = ModelObject, modelling::IsNode N>
[[nodiscard]] modelling::ConstLike<N, Parent>* parent_of(N& node) {
  return modelling::node_cast<Parent>(modelling::parent_object(node));
}

/// Null if the node is not attached to a model of this root.
template <class Root, modelling::IsNode N>
[[nodiscard]] modelling::ConstLike<N, Root>* root_of(N& node) {
  return modelling::node_cast<Root>(modelling::root_object(node));
}

}  // namespace tw
