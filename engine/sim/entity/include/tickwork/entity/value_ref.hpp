#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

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
    std::uint32_t row_owner = 0;
    std::memcpy(&row_owner, value_ - row_owner_offset_, sizeof row_owner);
    if (row_owner == entity_.raw()) [[likely]]
      return const_cast<std::byte*>(value_);
    return look_up();
  }
  void read(ValueReader& reader, const Json& json, const ValueType& type);

private:
  static constexpr unsigned offset_bits = 20;
  static constexpr std::array<std::byte, 4> nobody{std::byte{0xff}, std::byte{0xff},
                                                   std::byte{0xff}, std::byte{0xff}};

  [[nodiscard]] void* look_up() const;

  // Where the value was, and how far before that its page says whose the row is now.
  mutable const std::byte* value_ = nobody.data();
  Entity entity_;
  std::uint32_t key_slot_ : 32 - offset_bits = 0;
  mutable std::uint32_t row_owner_offset_ : offset_bits = 0;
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
