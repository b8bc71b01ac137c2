#pragma once

#include <cstddef>
#include <utility>

#include <tickwork/reactive/callback.hpp>

namespace tw::detail {

/// Who listens to one source. Moving takes them along; a copy has none, and copying over a source
/// leaves its own.
class Subscribers {
public:
  Subscribers() = default;
  Subscribers(const Subscribers& /*other*/) {}
  Subscribers(Subscribers&& other) noexcept : list_(std::exchange(other.list_, nullptr)) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it does nothing.
  Subscribers& operator=(const Subscribers& /*other*/) { return *this; }
  Subscribers& operator=(Subscribers&& other) noexcept {
    std::swap(list_, other.list_);
    return *this;
  }
  ~Subscribers() {
    if (list_ != nullptr) close();
  }

  void add(const Listener& listener);
  bool remove(const Listener& listener);
  [[nodiscard]] std::size_t count() const;

  /// With `only_newest`, a notification from inside this one ends it. The subscribers may destroy
  /// the source, so `value` must be a copy.
  void notify(const void* value, const void* value_token, bool only_newest) const;

  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);

  /// A source is written as its bare value, or with subscribers as `{"value", "subscribers"}`.
  void write_with(ValueWriter& writer, const Type& type, const void* value) const;
  void read_with(ValueReader& reader, const Json& json, const Type& type, void* value);

private:
  struct List;

  void close() noexcept;

  List* list_ = nullptr;
};

/// The base of all that can be subscribed to. Subscribers are told of a `Value`.
template <class Value>
class Subscribable {
public:
  /// `health.subscribe<&Bar::on_health>(*this)`: see callback.hpp. Subscribers hear at once, in the
  /// order of subscribing, until their owner ends. Subscribing twice counts once. One added during
  /// a notification first hears the next, and one removed hears no more of it.
  template <auto Pointer, class O>
  void subscribe(const O& owner) {
    subscribers_.add(listener_of<Pointer, Value, void>(owner));
  }
  /// False if it was not subscribed.
  template <auto Pointer, class O>
  bool unsubscribe(const O& owner) {
    return subscribers_.remove(listener_of<Pointer, Value, void>(owner));
  }
  [[nodiscard]] std::size_t subscriber_count() const { return subscribers_.count(); }

protected:
  void notify(const Value& value, bool only_newest = false) const {
    subscribers_.notify(&value, type_token<Value>, only_newest);
  }

  Subscribers subscribers_;
};

}  // namespace tw::detail
