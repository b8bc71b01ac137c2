#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <tickwork/model/object.hpp>
#include <tickwork/model/tracked.hpp>

namespace tw {

template <class T>
class Owned;

namespace modelling {

/// Holds one node, or none.
class Slot : public Node {
public:
  explicit Slot(const NodeType& type, LooseNode first = {}) : child(first.release()) {
    tw_type = &type;
  }
  Slot(const Slot& other) : Slot(*other.tw_type, clone_node(other.child)) {}
  Slot& operator=(const Slot&) = delete;
  ~Slot() { const LooseNode last(child); }

  void replace(LooseNode node);
  /// Empties the slot. What was attached stays behind until the command ends: this gives a copy.
  [[nodiscard]] LooseNode take_node();

  Node* child;
};

template <class T>
concept IsOwned = requires { typename std::remove_cvref_t<T>::TwOwned; };

/// What a container of `T` accepts. A literal is left to convert to `T` where it is written.
template <class Source, class T>
concept SourceOf =
    !std::is_array_v<std::remove_reference_t<Source>> &&
    (IsOwned<Source> || std::convertible_to<const std::remove_cvref_t<Source>*, const T*> ||
     std::convertible_to<Source, T>);

[[noreturn]] void fail_nothing_to_add();

/// The node that a container of `T` keeps for `source`.
template <class T, class Source>
[[nodiscard]] LooseNode make_node(Source&& source) {
  using Given = std::remove_cvref_t<Source>;
  if constexpr (!IsNode<T>) {
    return LooseNode(new_node<Tracked<T>>(static_cast<T>(std::forward<Source>(source))));
  } else if constexpr (T::tw_kind != NodeKind::object) {
    T holder;
    holder = std::forward<Source>(source);
    return LooseNode(new_node<T>(std::move(holder)));
  } else if constexpr (IsOwned<Source>) {
    static_assert(declares_extending<typename Given::TwOwned, T>(), "TW_EXTENDS(Base) is missing");
    if (!source) fail_nothing_to_add();
    require_unattached(*source);
    return Given(std::forward<Source>(source)).take_node();
  } else {
    static_assert(declares_extending<Given, T>(), "TW_EXTENDS(Base) is missing");
    require_unattached(source);
    if constexpr (!std::is_abstract_v<Given>) {
      if (source.tw_type == nullptr)
        return LooseNode(new_node<Given>(std::forward<Source>(source)));
    }
    return clone_node(&source);
  }
}

}  // namespace modelling

/// A field that owns one model object, of type `T` or one that extends it, or is empty. The object
/// stays at one address for as long as it is held. Giving it an object that is already attached
/// faults: `take` that one from its place, or `clone` it.
template <class T>
class Owned : public modelling::Slot {
public:
  using TwOwned = T;

  Owned() : Owned(modelling::LooseNode()) {}
  Owned(std::nullptr_t) : Owned() {}
  explicit Owned(modelling::LooseNode node)
      : Slot(modelling::node_type_of<Owned>(), std::move(node)) {}
  template <class Source>
    requires std::derived_from<std::remove_cvref_t<Source>, ModelObject>
  Owned(Source&& object) : Owned(modelling::make_node<T>(std::forward<Source>(object))) {}
  template <class Derived>
  Owned(Owned<Derived> other)
      : Owned(other ? modelling::make_node<T>(std::move(other)) : modelling::LooseNode()) {}
  Owned(const Owned&) = default;
  // NOLINTNEXTLINE(*-noexcept-move-*): an attached one is copied.
  Owned(Owned&& other)
      : Owned(other.tw_parent != nullptr ? modelling::clone_node(other.child) : other.take_node()) {
  }
  ~Owned() = default;

  Owned& operator=(const Owned& other) {
    if (this != &other) assign(other);
    return *this;
  }
  // NOLINTNEXTLINE(*-noexcept-move-*): it faults outside a command.
  Owned& operator=(Owned&& other) {
    if (this != &other) assign(std::move(other));
    return *this;
  }
  template <class Derived>
  Owned& operator=(const Owned<Derived>& other) {
    assign(other);
    return *this;
  }

  /// Replaces the object with a new one, and returns that.
  template <class Derived = T>
  Derived& emplace() {
    replace(modelling::make_node<T>(Derived{}));
    return *static_cast<Derived*>(child);
  }
  void reset() { replace({}); }
  /// Moves the object out, unattached and at a new address.
  [[nodiscard]] Owned take() { return Owned(take_node()); }

  [[nodiscard]] T* get() { return static_cast<T*>(child); }
  [[nodiscard]] const T* get() const { return static_cast<const T*>(child); }
  explicit operator bool() const { return child != nullptr; }
  /// These fault when it is empty.
  [[nodiscard]] T* operator->() { return present(); }
  [[nodiscard]] const T* operator->() const { return present(); }
  [[nodiscard]] T& operator*() { return *present(); }
  [[nodiscard]] const T& operator*() const { return *present(); }

  static constexpr modelling::NodeKind tw_kind = modelling::NodeKind::slot;
  static constexpr void tw_describe(modelling::NodeType& type) {
    static_assert(std::derived_from<T, ModelObject>, "tw::Owned holds a tw::ModelObject");
    type.element = &modelling::node_type_of<T>;
  }

private:
  template <class Other>
  void assign(Other&& other) {
    replace(other ? modelling::make_node<T>(std::forward<Other>(other)) : modelling::LooseNode());
  }
  [[nodiscard]] T* present() const {
    if (child == nullptr) modelling::fail_empty(*this);
    return static_cast<T*>(child);
  }
};

template <class T>
struct Describe<Owned<T>> : modelling::DescribeContainer<Owned<T>> {
  static constexpr void fill(Type& type) { Describe::fill_container(type, "owned", &type_of<T>); }
};

/// An unattached copy of an object and all that it owns, with its derived type.
template <std::derived_from<ModelObject> T>
[[nodiscard]] Owned<T> clone(const T& object) {
  if constexpr (!std::is_abstract_v<T>) {
    if (object.tw_type == nullptr) return Owned<T>(object);
  }
  return Owned<T>(modelling::clone_node(&object));
}

namespace modelling {

/// What `take` gives for an item that was a `T`: an `Owned` for an object, and otherwise a `T`.
template <class T>
[[nodiscard]] auto taken_as(LooseNode node) {
  if constexpr (std::derived_from<T, ModelObject>) {
    return Owned<T>(std::move(node));
  } else {
    return T(std::move(*static_cast<NodeOf<T>*>(node.get())));
  }
}

}  // namespace modelling
}  // namespace tw
