#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/reactive/subscribers.hpp>
#include <tickwork/state/map.hpp>

namespace tw {

enum class ItemWas : std::uint8_t { added, removed, replaced };

/// `item` is the new one, or the one that was removed.
template <class T>
struct ListUpdate {
  ItemWas was;
  std::size_t index;
  T item;
};

template <class K, class V>
struct MapUpdate {
  ItemWas was;
  K key;
  V item;
};

/// A list that tells its subscribers of each change, just after making it.
template <class T>
class ReactiveList : public detail::Subscribable<ListUpdate<T>> {
public:
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  [[nodiscard]] const T& operator[](std::size_t index) const {
    TW_ASSERT(index < size(), "index ", index, " of ", size());
    return items_[index];
  }

  void push_back(T item) { insert(size(), std::move(item)); }
  void insert(std::size_t index, T item) {
    TW_ASSERT(index <= size(), "index ", index, " of ", size());
    items_.insert(items_.begin() + static_cast<std::ptrdiff_t>(index), item);
    this->notify({ItemWas::added, index, std::move(item)});
  }
  /// Does nothing if the item is equal to the one there.
  void set(std::size_t index, T item) {
    if ((*this)[index] == item) return;
    items_[index] = item;
    this->notify({ItemWas::replaced, index, std::move(item)});
  }
  void erase_at(std::size_t index) {
    T item = (*this)[index];
    items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(index));
    this->notify({ItemWas::removed, index, std::move(item)});
  }
  /// Erases the first that is equal. False if none is.
  bool erase(const T& item) {
    for (std::size_t index = 0; index < size(); ++index) {
      if (!(items_[index] == item)) continue;
      erase_at(index);
      return true;
    }
    return false;
  }
  /// Erases them one by one, from the last.
  void clear() {
    for (std::size_t left = size(); left != 0 && !empty(); --left) erase_at(size() - 1);
  }

  TW_FIELDS(items_, this->subscribers_)
  void tw_write(ValueWriter& writer) const {
    this->subscribers_.write_with(writer, type_of<Vector<T>>(), &items_);
  }
  void tw_read(ValueReader& reader, const Json& json) {
    this->subscribers_.read_with(reader, json, type_of<Vector<T>>(), &items_);
  }

private:
  Vector<T> items_;
};

/// A map, in the order of its keys, that tells its subscribers of each change, just after making
/// it.
template <class K, class V>
class ReactiveMap : public detail::Subscribable<MapUpdate<K, V>> {
public:
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  [[nodiscard]] bool contains(const K& key) const { return items_.contains(key); }
  /// Null if there is none.
  [[nodiscard]] const V* find(const K& key) const {
    const auto found = items_.find(key);
    return found != items_.end() ? &found->second : nullptr;
  }

  /// Does nothing if the item is equal to the one there.
  void set(K key, V item) {
    const V* old = find(key);
    if (old != nullptr && *old == item) return;
    const ItemWas was = old != nullptr ? ItemWas::replaced : ItemWas::added;
    items_.insert_or_assign(key, item);
    this->notify({was, std::move(key), std::move(item)});
  }
  /// False if there is none.
  bool erase(const K& key) {
    auto removed = items_.extract(key);
    if (removed.empty()) return false;
    this->notify({ItemWas::removed, std::move(removed.key()), std::move(removed.mapped())});
    return true;
  }
  /// Erases them one by one, from the first.
  void clear() {
    for (std::size_t left = size(); left != 0 && !empty(); --left) erase(items_.begin()->first);
  }

  TW_FIELDS(items_, this->subscribers_)
  void tw_write(ValueWriter& writer) const {
    this->subscribers_.write_with(writer, type_of<Map<K, V>>(), &items_);
  }
  void tw_read(ValueReader& reader, const Json& json) {
    this->subscribers_.read_with(reader, json, type_of<Map<K, V>>(), &items_);
  }

private:
  Map<K, V> items_;
};

}  // namespace tw
