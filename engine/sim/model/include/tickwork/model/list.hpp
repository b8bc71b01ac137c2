#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

#include <tickwork/model/owned.hpp>

namespace tw {
namespace modelling {

struct ListItem {
  Node* node = nullptr;
  std::uint64_t id = 0;  ///< Unique in its list, and kept by a copy of the list. It is not state.
};

class List : public Node {
public:
  using Test = bool (*)(void* context, const Node& item);
  using Order = bool (*)(void* context, const Node& left, const Node& right);

  explicit List(const NodeType& type) { tw_type = &type; }
  List(const List& other);
  // NOLINTBEGIN(*-noexcept-move-*): an attached one is copied, and writes may fault.
  List(List&& other);
  List& operator=(const List& other);
  List& operator=(List&& other);
  // NOLINTEND(*-noexcept-move-*)
  ~List();

  [[nodiscard]] std::size_t size() const { return items.size(); }
  [[nodiscard]] bool empty() const { return items.empty(); }
  /// An index past the end faults, here and in every other function.
  void erase(std::size_t index, std::size_t count = 1);
  void pop_back() { erase(size() - 1); }
  void clear() { erase(0, size()); }
  /// The item ends up at index `to`.
  void move(std::size_t from, std::size_t to);

  [[nodiscard]] Node& node_at(std::size_t index) const {
    if (index >= items.size()) [[unlikely]]
      fail_index(index);
    return *items[index].node;
  }
  Node& insert_node(std::size_t index, LooseNode node);
  [[nodiscard]] LooseNode take_node(std::size_t index);
  std::size_t erase_nodes_if(Test test, void* context);
  void sort_nodes(Order order, void* context);

  Vector<ListItem> items;
  std::uint64_t last_item_id = 0;

private:
  [[noreturn]] void fail_index(std::size_t index) const;
};

/// It holds an index, so it stays safe, though it may skip or repeat, when the list changes.
template <class Item>
class ListIterator {
public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = std::remove_const_t<Item>;
  using difference_type = std::ptrdiff_t;
  using pointer = Item*;
  using reference = Item&;

  ListIterator() = default;
  ListIterator(const List& list, std::size_t index) : list_(&list), index_(index) {}

  Item& operator*() const { return static_cast<Item&>(list_->node_at(index_)); }
  Item* operator->() const { return &**this; }
  ListIterator& operator++() {
    ++index_;
    return *this;
  }
  ListIterator operator++(int) { return {*list_, index_++}; }
  bool operator==(const ListIterator& other) const {
    return index_ == other.index_ || (finished() && other.finished());
  }

private:
  [[nodiscard]] bool finished() const { return list_ == nullptr || index_ >= list_->size(); }

  const List* list_ = nullptr;
  std::size_t index_ = 0;
};

}  // namespace modelling

/// A list whose diffs and notifications say what was added, removed, moved and changed. `T` is a
/// model object, and then items may be of types that extend it; or a container; or a plain value,
/// and then each item is a `Tracked<T>`. An item stays at one address for as long as it is held.
///
/// It also has `size`, `empty`, `erase(index, count)`, `pop_back`, `clear` and `move(from, to)`.
template <class T>
class TrackedList : public modelling::List {
public:
  TrackedList() : List(modelling::node_type_of<TrackedList>()) {}
  TrackedList(std::initializer_list<T> first) : TrackedList() {
    for (const T& item : first) push_back(item);
  }

  [[nodiscard]] auto& operator[](std::size_t index) { return typed(node_at(index)); }
  [[nodiscard]] const auto& operator[](std::size_t index) const { return typed(node_at(index)); }
  [[nodiscard]] auto& front() { return (*this)[0]; }
  [[nodiscard]] const auto& front() const { return (*this)[0]; }
  [[nodiscard]] auto& back() { return (*this)[size() - 1]; }
  [[nodiscard]] const auto& back() const { return (*this)[size() - 1]; }

  [[nodiscard]] auto begin() { return modelling::ListIterator<modelling::NodeOf<T>>(*this, 0); }
  [[nodiscard]] auto end() { return decltype(begin())(*this, size()); }
  [[nodiscard]] auto begin() const {
    return modelling::ListIterator<const modelling::NodeOf<T>>(*this, 0);
  }
  [[nodiscard]] auto end() const { return decltype(begin())(*this, size()); }

  /// Takes a value, an unattached object or an `Owned`, and returns the item as it is in the list.
  template <modelling::SourceOf<T> Source>
  auto& insert(std::size_t index, Source&& item) {
    return typed(insert_node(index, modelling::make_node<T>(std::forward<Source>(item))));
  }
  auto& insert(std::size_t index, T&& item) { return insert<T>(index, std::move(item)); }
  template <modelling::SourceOf<T> Source>
  auto& push_back(Source&& item) {
    modelling::LooseNode node = modelling::make_node<T>(std::forward<Source>(item));
    return typed(insert_node(size(), std::move(node)));
  }
  auto& push_back(T&& item) { return push_back<T>(std::move(item)); }

  /// Removes the item and returns it: an object as an `Owned`, unattached and at a new address.
  [[nodiscard]] auto take(std::size_t index) { return modelling::taken_as<T>(take_node(index)); }

  /// The index of the first item that passes, or `size()`.
  template <class Predicate>
  [[nodiscard]] std::size_t index_if(Predicate passes) const {
    std::size_t index = 0;
    while (index < size() && !passes((*this)[index])) ++index;
    return index;
  }
  /// Returns how many it removed.
  template <class Predicate>
  std::size_t erase_if(Predicate passes) {
    return erase_nodes_if(
        [](void* context, const Node& item) -> bool {
          return (*static_cast<Predicate*>(context))(typed(item));
        },
        &passes);
  }
  /// Stable.
  template <class Less>
  void sort(Less less) {
    sort_nodes(
        [](void* context, const Node& left, const Node& right) -> bool {
          return (*static_cast<Less*>(context))(typed(left), typed(right));
        },
        &less);
  }

  using TwItem = T;
  static constexpr modelling::NodeKind tw_kind = modelling::NodeKind::list;
  static constexpr void tw_describe(modelling::NodeType& type) {
    type.element = &modelling::node_type_of<modelling::NodeOf<T>>;
  }

private:
  template <class N>
  static auto& typed(N& node) {
    return static_cast<modelling::ConstLike<N, modelling::NodeOf<T>>&>(node);
  }
};

template <class T>
struct Describe<TrackedList<T>> : modelling::DescribeContainer<TrackedList<T>> {
  static constexpr void fill(Type& type) { Describe::fill_container(type, "list", &type_of<T>); }
};

}  // namespace tw
