#include <tickwork/encoding/binary_cursor.hpp>

#include "format.hpp"

namespace tw {
namespace {

constexpr std::string_view cut_short = "it is cut short";

}  // namespace

BinaryToken BinaryCursor::next() {
  if (!problem_.empty()) return {};
  const BinaryToken token = read_token();
  return problem_.empty() ? token : BinaryToken{};
}

BinaryToken BinaryCursor::read_token() {
  namespace format = binary_format;
  using Kind = BinaryToken::Kind;
  const std::uint64_t tag = take_fixed(1);
  if (tag < format::short_text) return {.kind = Kind::unsigned_integer, .bits = tag};
  if (tag < format::early_repeat) return take_text(tag - format::short_text);
  if (tag < format::null) return repeat_text(tag - format::early_repeat);
  switch (tag) {
    case format::null:
      return {.kind = Kind::null};
    case format::no:
    case format::yes:
      return {.kind = Kind::boolean, .bits = tag - format::no};
    case format::unsigned_integer:
      return {.kind = Kind::unsigned_integer, .bits = take_varint()};
    case format::negative_integer: {
      const std::uint64_t complement = take_varint();
      if (complement > INT64_MAX) return refuse("a number is too large");
      return {.kind = Kind::negative_integer, .bits = ~complement};
    }
    case format::real32:
      return {.kind = Kind::real32, .bits = take_fixed(4)};
    case format::zero_real32:
      return {.kind = Kind::real32};
    case format::one_real32:
      return {.kind = Kind::real32, .bits = format::one_real32_bits};
    case format::real64:
      return {.kind = Kind::real64, .bits = take_fixed(8)};
    case format::text:
      return take_text(take_varint());
    case format::repeat:
      return repeat_text(take_varint());
    case format::begin_array:
      return {.kind = Kind::begin_array};
    case format::begin_object:
      return {.kind = Kind::begin_object};
    case format::end:
      return {.kind = Kind::end};
    default:
      return refuse("it has an unknown tag");
  }
}

std::uint64_t BinaryCursor::take_varint() {
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t byte = take_fixed(1);
    if (shift == 63 && byte > 1) {
      refuse("a number is too large");
      return 0;
    }
    value |= (byte & 0x7fU) << shift;
    if (byte < 0x80) return value;
  }
}

std::uint64_t BinaryCursor::take_fixed(std::size_t size_bytes) {
  if (size_bytes > bytes_.size() - offset_) {
    refuse(cut_short);
    return 0;
  }
  std::uint64_t bits = 0;
  for (std::size_t index = 0; index < size_bytes; ++index) {
    bits |= std::to_integer<std::uint64_t>(bytes_[offset_++]) << (index * 8);
  }
  return bits;
}

BinaryToken BinaryCursor::take_text(std::uint64_t size_bytes) {
  if (size_bytes > bytes_.size() - offset_) return refuse(cut_short);
  const std::string_view text(reinterpret_cast<const char*>(bytes_.data()) + offset_, size_bytes);
  offset_ += size_bytes;
  if (binary_format::becomes_known(size_bytes, known_texts_.size())) known_texts_.push_back(text);
  return {.kind = BinaryToken::Kind::text, .text = text};
}

BinaryToken BinaryCursor::repeat_text(std::uint64_t number) {
  if (number >= known_texts_.size()) return refuse("it repeats a text that has not appeared");
  return {.kind = BinaryToken::Kind::text, .text = known_texts_[number]};
}

BinaryToken BinaryCursor::refuse(std::string_view problem) {
  if (problem_.empty()) problem_ = problem;
  return {};
}

}  // namespace tw
