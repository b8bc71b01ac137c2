#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include <tickwork/hash/name.hpp>
#include <tickwork/state/containers.hpp>
#include <tickwork/state/describe_fwd.hpp>

namespace tw {
namespace detail {

template <class T>
struct PackedAsItIs {
  static constexpr std::size_t packed_bytes = sizeof(T);
  static void pack(std::byte* out, T value) { std::memcpy(out, &value, sizeof(T)); }
};

/// Whether `char` is signed, and the width of `wchar_t`, differ between platforms.
template <class T>
concept PortableInteger = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char> &&
                          !std::same_as<T, wchar_t>;

constexpr std::string_view integer_name(bool is_signed, std::size_t size_bytes) {
  std::string_view name = "uint64";
  if (size_bytes == 1) name = "uint8";
  if (size_bytes == 2) name = "uint16";
  if (size_bytes == 4) name = "uint32";
  return name.substr(is_signed ? 1 : 0);
}

template <auto... Values>
const char* signature_listing() {
  return __PRETTY_FUNCTION__;
}

template <class Enum, int... Values>
constexpr auto enumerator_listing(std::integer_sequence<int, Values...> /*values*/) {
  // NOLINTNEXTLINE(*EnumCastOutOfRange): the compiler is being asked which values have names.
  return &signature_listing<static_cast<Enum>(Values)...>;
}

}  // namespace detail

template <>
struct Describe<bool> : detail::PackedAsItIs<bool> {
  static constexpr void fill(Type& type) { type.kind = TypeKind::boolean; }
};

template <detail::PortableInteger T>
struct Describe<T> : detail::PackedAsItIs<T> {
  static constexpr void fill(Type& type) {
    type.name = detail::integer_name(std::is_signed_v<T>, sizeof(T));
    type.kind = std::is_signed_v<T> ? TypeKind::signed_integer : TypeKind::unsigned_integer;
  }
};

template <class T>
  requires std::same_as<T, float> || std::same_as<T, double>
struct Describe<T> {
  static constexpr std::size_t packed_bytes = sizeof(T);
  static void pack(std::byte* out, T value) {
    // Processors disagree on the sign and payload of a NaN.
    // NOLINTNEXTLINE(misc-redundant-expression)
    if (value != value) [[unlikely]]
      value = std::numeric_limits<T>::quiet_NaN();
    std::memcpy(out, &value, sizeof(T));
  }
  static constexpr void fill(Type& type) { type.kind = TypeKind::real; }
};

template <class T>
  requires std::is_enum_v<T>
struct Describe<T> : detail::PackedAsItIs<T> {
  static constexpr void fill(Type& type) {
    type.kind = TypeKind::enumeration;
    type.element = &type_of<std::underlying_type_t<T>>;
    if constexpr (requires { T{0}; }) {
      type.enumerator_listing =
          detail::enumerator_listing<T>(std::make_integer_sequence<int, named_enumerator_limit>());
    }
  }
};

template <>
struct Describe<Name> {
  static constexpr std::size_t packed_bytes = sizeof(std::uint64_t);
  static void pack(std::byte* out, Name name) { Describe<std::uint64_t>::pack(out, name.id()); }
  static constexpr void fill(Type& type) {
    type.name = "name";
    type.kind = TypeKind::name;
  }
};

template <>
struct Describe<String> {
  static constexpr std::size_t packed_bytes = unpacked;
  static void hash(StateHasher& hasher, const String& text) { hasher.add_text(text); }
  static constexpr void fill(Type& type) {
    type.name = "text";
    type.kind = TypeKind::text;
  }
};

}  // namespace tw
