#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/model/command.hpp>
#include <tickwork/model/map.hpp>

namespace tw {

/// One step in the change of a list or dictionary. Taken in order, the steps turn a copy of the old
/// list into the new one: each index counts in the list as the steps before have left it.
struct Edit {
  enum class Kind : std::uint8_t { removed, moved, added, changed };

  Kind kind = Kind::changed;
  std::size_t index = 0;                    ///< In a list. For a move, where the item was.
  std::size_t to = 0;                       ///< For a move: the index at which it ends up.
  const modelling::Node* item = nullptr;    ///< For `Change::item`.
  const modelling::Entry* entry = nullptr;  ///< For `Change::key`.
};

namespace modelling {

struct Notice {
  const Node* now = nullptr;
  const Node* before = nullptr;
  std::span<const Edit> edits;
  Cause cause;
};

template <class N>
struct WatchedType {
  using Type = N;
};
template <class T>
struct WatchedType<Tracked<T>> {
  using Type = T;
};

}  // namespace modelling

/// What a subscriber hears about a `Tracked<T>`, or about an object or container of type `T`, in
/// which case anything inside it has changed. It is valid for the length of the call.
template <class T>
class Change {
public:
  using TwWatched = T;

  explicit Change(const modelling::Notice& notice) : notice_(&notice) {}

  [[nodiscard]] const T& now() const { return cast<T>(notice_->now); }
  /// For a value. The first time that a `ModelWatcher` calls, it is `now()`.
  [[nodiscard]] const T& before() const
    requires(!modelling::IsNode<T>)
  {
    return cast<T>(notice_->before);
  }
  [[nodiscard]] const Cause& cause() const { return notice_->cause; }

  /// For a list or dictionary.
  [[nodiscard]] std::span<const Edit> edits() const
    requires requires { typename T::TwItem; }
  {
    return notice_->edits;
  }
  /// The item as it is now; or, if it was removed, as the subscriber last knew it.
  [[nodiscard]] const auto& item(const Edit& edit) const {
    return cast<typename T::TwItem>(edit.item);
  }
  [[nodiscard]] auto key(const Edit& edit) const { return T::TwKeyForm::of(*edit.entry); }

private:
  template <class Value>
  static const Value& cast(const modelling::Node* node) {
    return *static_cast<const modelling::NodeOf<Value>*>(node);
  }

  const modelling::Notice* notice_;
};

/// The `Change` of a field or object of type `N`.
template <class N>
using ChangeOf = Change<typename modelling::WatchedType<N>::Type>;

namespace modelling {

/// Returns false if the subscriber asks to hear no more.
template <class Call>
bool call_subscriber(Call call) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    return true;
  } else {
    return call();
  }
}

struct SubscriberType {
  TypeRef type = nullptr;  ///< Null for a function, which cannot be saved.
  NodeTypeRef watched = nullptr;
  bool (*notify)(void* subscriber, const Notice& notice) = nullptr;
  void (*destroy)(void* subscriber) = nullptr;
  void* (*create)() = nullptr;
};

template <class Function, class N>
inline constexpr SubscriberType function_subscriber{
    .watched = &node_type_of<N>,
    .notify =
        [](void* function, const Notice& notice) {
          return call_subscriber(
              [&] { return (*static_cast<Function*>(function))(ChangeOf<N>(notice)); });
        },
    .destroy = [](void* function) { world_delete(static_cast<Function*>(function)); }};

template <class S, class Returned, class T>
NodeOf<T>* watched_by(Returned (S::*notify)(const Change<T>&));
template <class S, class Returned, class T>
NodeOf<T>* watched_by(Returned (S::*notify)(const Change<T>&) const);

template <class S>
using WatchedBy = std::remove_pointer_t<decltype(watched_by(&S::notify))>;

template <class S>
inline constexpr SubscriberType declared_subscriber{
    .type = &type_of<S>,
    .watched = &node_type_of<WatchedBy<S>>,
    .notify =
        [](void* subscriber, const Notice& notice) {
          return call_subscriber(
              [&] { return static_cast<S*>(subscriber)->notify(ChangeOf<WatchedBy<S>>(notice)); });
        },
    .destroy = [](void* subscriber) { world_delete(static_cast<S*>(subscriber)); },
    .create = []() -> void* { return world_new<S>(); }};

template <class S>
inline const CatalogueEntry subscriber_entry{"subscriber", type_name<S>, &type_of<S>,
                                             &declared_subscriber<S>};

}  // namespace modelling
}  // namespace tw
