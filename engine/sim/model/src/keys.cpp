#include "keys.hpp"

#include <charconv>

namespace tw::modelling {
namespace {

constexpr std::uint64_t signed_key_bias = KeyForm<std::int64_t>::bias;

const Type& declared_key_type(const Node& dictionary) {
  const Type* type = &dictionary.tw_type->key();
  while (type->kind == TypeKind::wrapper) type = &type->element();
  return *type;
}

const Type& integer_key_type(const Type& type) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): no Type is a temporary.
  return type.kind == TypeKind::enumeration ? type.element() : type;
}

bool is_text_key(const Type& type) {
  return type.kind == TypeKind::text || type.kind == TypeKind::name;
}

/// Only the spelling that `key_text` gives, so that no two texts are one key.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text, std::size_t size_bytes) {
  Integer number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  const auto unused_bits = static_cast<unsigned>(8 * (sizeof number - size_bytes));
  const auto narrowed =
      static_cast<Integer>(static_cast<std::uint64_t>(number) << unused_bits) >> unused_bits;
  if (narrowed != number || TextPiece(number).view() != text) return std::nullopt;
  return number;
}

}  // namespace

std::optional<std::uint64_t> enumerator_number(const Type& type, std::string_view name) {
  if (type.kind != TypeKind::enumeration || name.empty()) return std::nullopt;
  for (int number = 0; number < named_enumerator_limit; ++number) {
    if (enumerator_name(type, number) == name) return number;
  }
  return std::nullopt;
}

TextPiece key_text(const Node& dictionary, const KeyView& key) {
  const Type& type = declared_key_type(dictionary);
  if (is_text_key(type)) return key.text;
  const bool is_signed = integer_key_type(type).kind == TypeKind::signed_integer;
  const auto number = static_cast<std::int64_t>(key.number ^ (is_signed ? signed_key_bias : 0));
  if (type.kind == TypeKind::enumeration) {
    if (const std::string_view name = enumerator_name(type, number); !name.empty()) return name;
  }
  return is_signed ? TextPiece(number) : TextPiece(key.number);
}

std::optional<KeyView> parse_key(const Node& dictionary, std::string_view text) {
  const Type& type = declared_key_type(dictionary);
  if (is_text_key(type)) return KeyView{.text = text};
  const Type& integer = integer_key_type(type);
  const bool is_signed = integer.kind == TypeKind::signed_integer;
  std::optional<std::uint64_t> bits = enumerator_number(type, text);
  if (!bits && is_signed) bits = parse_integer<std::int64_t>(text, integer.size_bytes);
  if (!bits && !is_signed) bits = parse_integer<std::uint64_t>(text, integer.size_bytes);
  if (!bits) return std::nullopt;
  return KeyView{.number = *bits ^ (is_signed ? signed_key_bias : 0)};
}

}  // namespace tw::modelling
