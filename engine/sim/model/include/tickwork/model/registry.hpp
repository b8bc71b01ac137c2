#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <tickwork/model/map.hpp>

namespace tw {

/// The number of a persistent object. They count from 1, and none is used twice.
struct ObjectId {
  std::uint64_t number = 0;

  [[nodiscard]] std::uint64_t& tw_value() { return number; }
  bool operator==(const ObjectId&) const = default;
};

/// Refers to a persistent object. It is a plain value, so a command can hold one. As a field,
/// `Tracked<Ref<T>>` finds the object itself: `if (player.guild) player.guild->size += 1;`.
template <class T>
class Ref {
public:
  using TwTarget = T;

  constexpr Ref() = default;
  constexpr Ref(std::nullptr_t) {}
  constexpr explicit Ref(std::uint64_t id) : id_{id} {}
  template <class Derived>
    requires(!std::is_same_v<Derived, T> && std::is_base_of_v<T, Derived>)
  constexpr Ref(Ref<Derived> other) : id_{other.id()} {}

  /// 0 if it never referred to anything.
  [[nodiscard]] constexpr std::uint64_t id() const { return id_.number; }
  bool operator==(const Ref&) const = default;

  [[nodiscard]] ObjectId& tw_value() { return id_; }

private:
  ObjectId id_;
};

/// Holds a model's persistent objects, of any types. A root that has some has one field of this
/// type; no other object may.
class Registry : public ModelObject {
public:
  /// Takes an unattached object or an `Owned`, and gives it the next ID.
  template <class Source>
  auto add(Source&& object) {
    using Given = std::remove_cvref_t<Source>;
    const std::uint64_t id =
        add_node(modelling::make_node<ModelObject>(std::forward<Source>(object)));
    if constexpr (modelling::IsOwned<Given>) {
      return Ref<typename Given::TwOwned>(id);
    } else {
      return Ref<Given>(id);
    }
  }

  /// Null if the reference is empty, dangles, or is to an object of another type.
  template <class T>
  [[nodiscard]] T* find(Ref<T> ref) {
    return modelling::node_cast<T>(by_id_.find(ref.id()));
  }
  template <class T>
  [[nodiscard]] const T* find(Ref<T> ref) const {
    return modelling::node_cast<T>(by_id_.find(ref.id()));
  }
  /// References to it then read as empty. False if they already did.
  template <class T>
  bool remove(Ref<T> ref) {
    return find(ref) != nullptr && by_id_.erase(ref.id());
  }

  [[nodiscard]] std::size_t size() const { return by_id_.size(); }
  /// To loop over, or to subscribe to.
  [[nodiscard]] const TrackedMap<std::uint64_t, ModelObject>& by_id() const { return by_id_; }

  /// The objects that no chain of references reaches from the rest of the model, in order of ID.
  /// It reads the whole model, and sees no reference that is kept outside it.
  [[nodiscard]] Vector<Ref<ModelObject>> unreferenced() const;
  /// Removes those, and returns how many they were.
  std::size_t collect();

  TW_FIELDS(last_id_, by_id_)

private:
  std::uint64_t add_node(modelling::LooseNode node);

  Tracked<std::uint64_t> last_id_;
  TrackedMap<std::uint64_t, ModelObject> by_id_;
};

/// A reference to an object that is in an attached `Registry`; for any other, an empty one.
template <std::derived_from<ModelObject> T>
[[nodiscard]] Ref<T> ref_to(const T& object) {
  const auto* registry = parent_of<Registry>(object);
  if (registry == nullptr) return {};
  return Ref<T>(static_cast<const modelling::Entry*>(object.tw_parent)->number);
}

}  // namespace tw
