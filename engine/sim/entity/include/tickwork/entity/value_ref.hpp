#pragma once

#include <cstdint>

#include <tickwork/entity/entity.hpp>

namespace tw {
namespace detail {

class AnyRef {
public:
  [[nodiscard]] Entity entity() const { return entity_; }
  /// Whether using it would succeed.
  [[nodiscard]] bool valid() const;

  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;

protected:
  AnyRef() = default;
  AnyRef(Entity entity, const AnyKey& key);

  [[nodiscard]] void* value() const {
    if (*row_owner_ == entity_.raw()) [[likely]]
      return value_;
    return look_up();
  }
  void read(ValueReader& reader, const Json& json, const ValueType& type);

private:
  static constexpr std::uint32_t nobody = ~0U;

  [[nodiscard]] void* look_up() const;

  mutable void* value_ = nullptr;
  mutable const std::uint32_t* row_owner_ = &nobody;
  Entity entity_;
  std::uint32_t key_slot_ = 0;
};

}  // namespace detail

/// One value of one entity, looked up once and then nearly as fast as a pointer. It follows the
/// value when that moves, and faults, naming entity and key, when the value is gone. List it in
/// `TW_FIELDS`, and it survives a save too.
template <class T>
class ValueRef : public detail::AnyRef {
public:
  ValueRef() = default;
  ValueRef(Entity entity, const Key<T>& key) : AnyRef(entity, key) {}

  [[nodiscard]] T& operator*() const { return *static_cast<T*>(value()); }
  [[nodiscard]] T* operator->() const { return static_cast<T*>(value()); }

  void tw_read(ValueReader& reader, const Json& json) { read(reader, json, detail::value_type<T>); }
};

}  // namespace tw
