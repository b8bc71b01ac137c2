#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include <tickwork/model/owned.hpp>

namespace tw {
namespace modelling {

/// A key of any type. Keys are ordered by number, then by text.
struct KeyView {
  std::uint64_t number = 0;
  std::string_view text;
  Name name;
};

/// An entry that a command erases stays in place, empty, until the command ends.
class Entry : public Slot {
public:
  explicit Entry(const KeyView& key);

  [[nodiscard]] KeyView key() const {
    return {.number = number, .text = name.empty() ? text : name.text(), .name = name};
  }

  std::uint64_t number;
  Name name;
  String text;
  Entry* next = nullptr;
};

template <class Key>
struct KeyForm {
  static_assert(std::is_integral_v<Key> && !std::same_as<Key, bool>,
                "A key is an integer, an enum, a tw::Name, a tw::String or a tw::Ref");
  static constexpr std::uint64_t bias = std::is_signed_v<Key> ? std::uint64_t{1} << 63U : 0;
  using Given = Key;
  static KeyView view(Key key) { return {.number = static_cast<std::uint64_t>(key) ^ bias}; }
  static Key of(const Entry& entry) { return static_cast<Key>(entry.number ^ bias); }
};

template <class Key>
  requires std::is_enum_v<Key>
struct KeyForm<Key> {
  using Number = std::underlying_type_t<Key>;
  using Given = Key;
  static KeyView view(Key key) { return KeyForm<Number>::view(static_cast<Number>(key)); }
  static Key of(const Entry& entry) { return static_cast<Key>(KeyForm<Number>::of(entry)); }
};

template <IsRef Key>
struct KeyForm<Key> {
  using Given = Key;
  static KeyView view(Key key) { return {.number = key.id()}; }
  static Key of(const Entry& entry) { return Key(entry.number); }
};

template <>
struct KeyForm<Name> {
  using Given = Name;
  static KeyView view(Name key) { return {.text = key.text(), .name = key}; }
  static Name of(const Entry& entry) { return entry.name; }
};

template <>
struct KeyForm<String> {
  using Given = std::string_view;
  static KeyView view(std::string_view key) { return {.text = key}; }
  static std::string_view of(const Entry& entry) { return entry.text; }
};

class EntryIndex;

class Dictionary : public Node {
public:
  explicit Dictionary(const NodeType& type) { tw_type = &type; }
  Dictionary(const Dictionary& other);
  // NOLINTBEGIN(*-noexcept-move-*): an attached one is copied, and writes may fault.
  Dictionary(Dictionary&& other);
  Dictionary& operator=(const Dictionary& other);
  Dictionary& operator=(Dictionary&& other);
  // NOLINTEND(*-noexcept-move-*)
  ~Dictionary();

  [[nodiscard]] std::size_t size() const { return filled_count; }
  [[nodiscard]] bool empty() const { return filled_count == 0; }
  void clear();

  /// Null if the key is absent, where `node_at` faults.
  [[nodiscard]] Node* find_node(const KeyView& key) const;
  [[nodiscard]] Node& node_at(const KeyView& key) const;
  Node& find_or_add_node(const KeyView& key);
  Node& set_node(const KeyView& key, LooseNode node);
  bool erase_node(const KeyView& key);
  [[nodiscard]] LooseNode take_node(const KeyView& key);
  /// Frees an entry that is empty.
  void drop(Entry& entry) noexcept;

  Entry* first_entry = nullptr;
  std::size_t filled_count = 0;

private:
  [[nodiscard]] Entry* find_entry(const KeyView& key) const;
  [[nodiscard]] Entry& find_or_add_entry(const KeyView& key);
  void swap_entries(Dictionary& other) noexcept;

  EntryIndex* index_ = nullptr;
};

[[nodiscard]] inline Entry* first_filled(Entry* entry) {
  while (entry != nullptr && entry->child == nullptr) entry = entry->next;
  return entry;
}

template <class Key, class Item>
struct DictionaryIterator {
  std::pair<typename KeyForm<Key>::Given, Item&> operator*() const {
    return {KeyForm<Key>::of(*entry), static_cast<Item&>(*entry->child)};
  }
  DictionaryIterator& operator++() {
    entry = first_filled(entry->next);
    return *this;
  }
  bool operator==(const DictionaryIterator&) const = default;

  Entry* entry = nullptr;
};

}  // namespace modelling

/// A dictionary whose diffs and notifications say what was added, removed and changed. `Key` is an
/// integer, an enum, a `Name`, a `String` or a `Ref`; `T` is as in a `TrackedList`. It is ordered
/// by key, and texts and names by their bytes: `for (auto [key, item] : map)`. While it is
/// attached, it is safe to add and erase inside that loop. It also has `size`, `empty` and `clear`.
template <class Key, class T>
class TrackedMap : public modelling::Dictionary {
  using Form = modelling::KeyForm<Key>;
  using Given = typename Form::Given;
  // Not a pair, whose constructor would forward a literal that must become a `Name` at once.
  struct Initial {
    Given key;
    T item;
  };

public:
  TrackedMap() : Dictionary(modelling::node_type_of<TrackedMap>()) {}
  TrackedMap(std::initializer_list<Initial> first) : TrackedMap() {
    for (const auto& [key, item] : first) set(key, item);
  }

  [[nodiscard]] bool contains(Given key) const { return find_node(Form::view(key)) != nullptr; }
  /// Null if the key is absent.
  [[nodiscard]] auto* find(Given key) { return typed(find_node(Form::view(key))); }
  [[nodiscard]] const auto* find(Given key) const { return typed(find_node(Form::view(key))); }
  /// Faults if the key is absent.
  [[nodiscard]] auto& at(Given key) { return *typed(&node_at(Form::view(key))); }
  [[nodiscard]] const auto& at(Given key) const { return *typed(&node_at(Form::view(key))); }
  /// Adds a new item if the key is absent.
  auto& operator[](Given key) { return *typed(&find_or_add_node(Form::view(key))); }

  /// Adds or replaces. Takes a value, an unattached object or an `Owned`.
  template <modelling::SourceOf<T> Source>
  auto& set(Given key, Source&& item) {
    return *typed(&set_node(Form::view(key), modelling::make_node<T>(std::forward<Source>(item))));
  }
  auto& set(Given key, T&& item) { return set<T>(key, std::move(item)); }
  /// False if the key is absent.
  bool erase(Given key) { return erase_node(Form::view(key)); }
  /// As `TrackedList::take`. Faults if the key is absent.
  [[nodiscard]] auto take(Given key) { return modelling::taken_as<T>(take_node(Form::view(key))); }

  [[nodiscard]] auto begin() {
    return modelling::DictionaryIterator<Key, modelling::NodeOf<T>>{first_filled(first_entry)};
  }
  [[nodiscard]] auto end() { return decltype(begin()){}; }
  [[nodiscard]] auto begin() const {
    return modelling::DictionaryIterator<Key, const modelling::NodeOf<T>>{
        first_filled(first_entry)};
  }
  [[nodiscard]] auto end() const { return decltype(begin()){}; }

  using TwItem = T;
  using TwKeyForm = Form;
  static constexpr modelling::NodeKind tw_kind = modelling::NodeKind::map;
  static constexpr void tw_describe(modelling::NodeType& type) {
    type.element = &modelling::node_type_of<modelling::NodeOf<T>>;
    type.key = &type_of<Key>;
  }

private:
  static auto* typed(Node* node) { return static_cast<modelling::NodeOf<T>*>(node); }
};

template <class Key, class T>
struct Describe<TrackedMap<Key, T>> : modelling::DescribeContainer<TrackedMap<Key, T>> {
  static constexpr void fill(Type& type) {
    Describe::fill_container(type, "map", &type_of<T>);
    type.key = &type_of<Key>;
  }
};

}  // namespace tw
