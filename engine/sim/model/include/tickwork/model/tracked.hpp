#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include <tickwork/model/node.hpp>

namespace tw {
namespace modelling {

template <class T>
concept IsRef = requires { typename T::TwTarget; };

/// The persistent object with this ID in the model that `field` is attached to, or null.
[[nodiscard]] Node* find_persistent(const Node& field, std::uint64_t id);
[[noreturn]] void fail_empty(const Node& field);

}  // namespace modelling

/// A field of a model object. It reads like the `T` that it holds, which may be any type that can
/// be state. Once it is attached to a model, a write outside one of that model's commands faults.
template <class T>
class Tracked : public modelling::Node {
  // A literal becomes a `Name` only at compile time, so it cannot be forwarded.
  static constexpr bool is_name = std::same_as<T, Name>;

public:
  constexpr Tracked() = default;
  constexpr Tracked(T value) : value_(std::move(value)) {}
  consteval Tracked(const char* literal)
    requires is_name
      : value_(literal) {}
  template <class Other>
    requires(!is_name && std::is_class_v<T> && !modelling::IsNode<std::remove_cvref_t<Other>> &&
             std::convertible_to<Other, T>)
  Tracked(Other&& value) : value_(std::forward<Other>(value)) {}
  Tracked(const Tracked&) = default;
  ~Tracked() = default;

  // NOLINTNEXTLINE(*-unhandled-self-assignment, cert-oop54-cpp): `set` takes a copy.
  Tracked& operator=(const Tracked& other) {
    set(other.value_);
    return *this;
  }
  Tracked& operator=(T value)
    requires(!is_name)
  {
    set(std::move(value));
    return *this;
  }
  template <class Other>
    requires(!is_name && std::is_class_v<T> && !modelling::IsNode<std::remove_cvref_t<Other>> &&
             std::convertible_to<Other, T>)
  Tracked& operator=(Other&& value) {
    set(std::forward<Other>(value));
    return *this;
  }
  void set(T value) { writable() = std::move(value); }
  /// Changes a part of the value: `spawn.edit([](tw::Vec2& at) { at.x += 1; })`.
  template <class Editor>
  void edit(Editor&& editor) {
    std::forward<Editor>(editor)(writable());
  }

  [[nodiscard]] const T& get() const { return value_; }
  operator const T&() const { return value_; }
  [[nodiscard]] const T& operator*() const { return value_; }
  /// A member of the value; or, for a `Ref`, of its object, which must exist.
  [[nodiscard]] auto* operator->() const { return pointee(*this); }
  [[nodiscard]] auto* operator->() { return pointee(*this); }

  /// For a `Ref`: its object, or null if it is empty or dangles.
  [[nodiscard]] auto* target()
    requires modelling::IsRef<T>
  {
    return modelling::node_cast<typename T::TwTarget>(
        modelling::find_persistent(*this, value_.id()));
  }
  [[nodiscard]] const auto* target() const
    requires modelling::IsRef<T>
  {
    return const_cast<Tracked*>(this)->target();
  }
  explicit operator bool() const
    requires modelling::IsRef<T>
  {
    return target() != nullptr;
  }

  // clang-format off
  template <class Other> Tracked& operator+=(const Other& by) { return *this = static_cast<T>(value_ + by); }
  template <class Other> Tracked& operator-=(const Other& by) { return *this = static_cast<T>(value_ - by); }
  template <class Other> Tracked& operator*=(const Other& by) { return *this = static_cast<T>(value_ * by); }
  template <class Other> Tracked& operator/=(const Other& by) { return *this = static_cast<T>(value_ / by); }
  template <class Other> Tracked& operator%=(const Other& by) { return *this = static_cast<T>(value_ % by); }
  template <class Other> Tracked& operator|=(const Other& by) { return *this = static_cast<T>(value_ | by); }
  template <class Other> Tracked& operator&=(const Other& by) { return *this = static_cast<T>(value_ & by); }
  template <class Other> Tracked& operator^=(const Other& by) { return *this = static_cast<T>(value_ ^ by); }
  // clang-format on
  Tracked& operator++() { return *this += 1; }
  Tracked& operator--() { return *this -= 1; }
  T operator++(int) { return writable()++; }
  T operator--(int) { return writable()--; }

  template <class Other>
    requires(std::is_class_v<T> && !modelling::IsNode<Other> &&
             !(is_name && std::is_array_v<Other>))
  friend bool operator==(const Tracked& left, const Other& right) {
    return left.value_ == right;
  }
  template <std::same_as<T> Same>
    requires std::is_class_v<T>
  friend bool operator==(const Tracked& left, const Tracked<Same>& right) {
    return left.value_ == right.get();
  }

  static constexpr modelling::NodeKind tw_kind = modelling::NodeKind::value;
  static constexpr void tw_describe(modelling::NodeType& type) {
    static_assert(!modelling::IsNode<T>, "A model object or container needs no tw::Tracked");
    type.swap = [](Node& left, Node& right) {
      std::swap(static_cast<Tracked&>(left).value_, static_cast<Tracked&>(right).value_);
    };
  }
  [[nodiscard]] T& tw_value() { return value_; }

private:
  T& writable() {
    if (tw_parent != nullptr) modelling::record_value(*this);
    return value_;
  }
  template <class Self>
  static auto* pointee(Self& self) {
    if constexpr (modelling::IsRef<T>) {
      auto* found = self.target();
      if (found == nullptr) modelling::fail_empty(self);
      return found;
    } else {
      return &self.get();
    }
  }

  T value_{};
};

}  // namespace tw
