#pragma once

#include <utility>

#include <tickwork/reactive/subscribers.hpp>

namespace tw {

/// A value that tells its subscribers of each real change, at once. If one of them changes it
/// again, those who had yet to hear are told only of the newer value.
template <class T>
class Variable : public detail::Subscribable<T> {
public:
  using TwAssigned = T;

  Variable() = default;
  explicit Variable(T value) : value_(std::move(value)) {}
  Variable(const Variable&) = default;
  /// Moving takes the subscribers along, and tells nobody.
  Variable(Variable&&) noexcept = default;
  Variable& operator=(Variable&&) noexcept = default;
  ~Variable() = default;

  [[nodiscard]] const T& get() const { return value_; }
  operator const T&() const { return value_; }
  const T* operator->() const { return &value_; }

  void set(T value) {
    if (value == value_) return;
    value_ = value;
    this->notify(value, /*only_newest=*/true);
  }
  Variable& operator=(T value) {
    set(std::move(value));
    return *this;
  }
  Variable& operator=(const Variable& other) {
    if (this != &other) set(other.value_);
    return *this;
  }
  void operator+=(const T& amount) { set(static_cast<T>(value_ + amount)); }
  void operator-=(const T& amount) { set(static_cast<T>(value_ - amount)); }

  TW_FIELDS(value_, this->subscribers_)
  void tw_write(ValueWriter& writer) const {
    this->subscribers_.write_with(writer, type_of<T>(), &value_);
  }
  void tw_read(ValueReader& reader, const Json& json) {
    this->subscribers_.read_with(reader, json, type_of<T>(), &value_);
  }

private:
  T value_{};
};

}  // namespace tw
