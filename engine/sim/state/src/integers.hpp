#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <tickwork/state/type.hpp>

namespace tw::detail {

static_assert(std::endian::native == std::endian::little, "hashes assume little-endian integers");

inline unsigned unused_bit_count(const Type& type) {
  return static_cast<unsigned>(8 * (sizeof(std::uint64_t) - type.size_bytes));
}

inline std::uint64_t load_unsigned(const Type& type, const void* value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, value, type.size_bytes);
  return bits;
}

inline std::int64_t load_signed(const Type& type, const void* value) {
  const unsigned shift = unused_bit_count(type);
  return static_cast<std::int64_t>(load_unsigned(type, value) << shift) >> shift;
}

inline void store_integer(const Type& type, void* value, std::uint64_t bits) {
  std::memcpy(value, &bits, type.size_bytes);
}

/// A map with such keys is written as an object; any other, as a list of `[key, value]`.
inline bool has_text_keys(const Type& map) {
  return map.key().kind == TypeKind::text || map.key().kind == TypeKind::name;
}

}  // namespace tw::detail
