#include <bit>
#include <limits>
#include <utility>

#include <tickwork/encoding/binary_writer.hpp>
#include <tickwork/hash/name.hpp>

#include "format.hpp"

namespace tw {

BinaryWriter::BinaryWriter(WriteOptions options)
    : ValueWriter(
          {.cosmetic = options.cosmetic, .unverified = options.unverified, .sorted = true}) {}

void BinaryWriter::begin_object() { put(binary_format::begin_object); }

void BinaryWriter::end_object() { put(binary_format::end); }

void BinaryWriter::begin_array(bool /*compact*/) { put(binary_format::begin_array); }

void BinaryWriter::end_array() { put(binary_format::end); }

void BinaryWriter::null() { put(binary_format::null); }

void BinaryWriter::boolean(bool value) { put(value ? binary_format::yes : binary_format::no); }

void BinaryWriter::integer(std::int64_t value) {
  if (value >= 0) {
    unsigned_integer(static_cast<std::uint64_t>(value));
    return;
  }
  put(binary_format::negative_integer);
  put_varint(~static_cast<std::uint64_t>(value));
}

void BinaryWriter::unsigned_integer(std::uint64_t value) {
  if (value < binary_format::small_integer_limit) {
    put(static_cast<std::uint8_t>(binary_format::small_integer + value));
    return;
  }
  put(binary_format::unsigned_integer);
  put_varint(value);
}

void BinaryWriter::real32(float value) {
  // Processors disagree on the sign and payload of a NaN.
  if (__builtin_isnan(value)) value = std::numeric_limits<float>::quiet_NaN();
  const auto bits = std::bit_cast<std::uint32_t>(value);
  if (bits == 0) {
    put(binary_format::zero_real32);
  } else if (bits == binary_format::one_real32_bits) {
    put(binary_format::one_real32);
  } else {
    put(binary_format::real32);
    put_fixed(bits, sizeof bits);
  }
}

void BinaryWriter::real64(double value) {
  if (__builtin_isnan(value)) value = std::numeric_limits<double>::quiet_NaN();
  put(binary_format::real64);
  put_fixed(std::bit_cast<std::uint64_t>(value), sizeof value);
}

void BinaryWriter::text(std::string_view value) {
  if (!binary_format::becomes_known(value.size(), 0)) {
    put_new_text(value);
    return;
  }
  if (std::size_t{known_text_count_} * 2 >= known_texts_.size()) grow_known_texts();
  KnownText& known = place_of(value);
  if (known.size_bytes == 0) {
    put_new_text(value);
    if (!binary_format::becomes_known(value.size(), known_text_count_)) return;
    known = {.offset = bytes_.size() - value.size(),
             .size_bytes = static_cast<std::uint32_t>(value.size()),
             .number = known_text_count_++};
  } else if (known.number < binary_format::early_repeat_limit) {
    put(static_cast<std::uint8_t>(binary_format::early_repeat + known.number));
  } else {
    put(binary_format::repeat);
    put_varint(known.number);
  }
}

void BinaryWriter::clear() {
  bytes_.clear();
  known_texts_.clear();
  known_text_count_ = 0;
}

void BinaryWriter::put_varint(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) put(static_cast<std::uint8_t>(value | 0x80U));
  put(static_cast<std::uint8_t>(value));
}

void BinaryWriter::put_fixed(std::uint64_t bits, std::size_t size_bytes) {
  for (std::size_t index = 0; index < size_bytes; ++index) {
    put(static_cast<std::uint8_t>(bits >> (index * 8)));
  }
}

void BinaryWriter::put_new_text(std::string_view value) {
  if (value.size() < binary_format::short_text_limit) {
    put(static_cast<std::uint8_t>(binary_format::short_text + value.size()));
  } else {
    put(binary_format::text);
    put_varint(value.size());
  }
  const auto letters = std::as_bytes(std::span(value));
  bytes_.insert(bytes_.end(), letters.begin(), letters.end());
}

std::string_view BinaryWriter::text_of(const KnownText& known) const {
  return {reinterpret_cast<const char*>(bytes_.data() + known.offset), known.size_bytes};
}

BinaryWriter::KnownText& BinaryWriter::place_of(std::string_view value) {
  const std::size_t mask = known_texts_.size() - 1;
  std::size_t index = name_id(value) & mask;
  while (known_texts_[index].size_bytes != 0 && text_of(known_texts_[index]) != value) {
    index = (index + 1) & mask;
  }
  return known_texts_[index];
}

void BinaryWriter::grow_known_texts() {
  if (known_texts_.empty()) {
    known_texts_.resize(32);
    return;
  }
  const auto old = std::exchange(known_texts_, Vector<KnownText>(known_texts_.size() * 2));
  for (const KnownText& known : old) {
    if (known.size_bytes != 0) place_of(text_of(known)) = known;
  }
}

}  // namespace tw
