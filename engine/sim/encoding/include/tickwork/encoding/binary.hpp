#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/encoding/binary_cursor.hpp>
#include <tickwork/encoding/binary_writer.hpp>
#include <tickwork/json/json.hpp>

// Between the binary form and JSON. All of this uses the heap: it is for hosts, tools and tests.

namespace tw {

struct BinaryLimits {
  int max_depth = 128;
  /// Of the tree that is built. The input is measured against it before any of the tree is.
  std::size_t max_memory_bytes = std::size_t{1} << 30U;
};

/// Gives the tree that parsing the same value's JSON would. Refuses input that is cut short,
/// malformed, past a limit, or followed by more bytes, and says at which byte.
[[nodiscard]] Result<Json> decode_binary(std::span<const std::byte> bytes,
                                         const BinaryLimits& limits = {});

/// Keeps the order of keys.
[[nodiscard]] std::vector<std::byte> encode_binary(const Json& value);

/// Streams a tree into any writer.
void write_json(ValueWriter& writer, const Json& value);

/// A token that is no bracket, as JSON. Only a text too long for a small string uses the heap.
[[nodiscard]] Json scalar_to_json(const BinaryToken& token);

template <class T>
[[nodiscard]] std::vector<std::byte> to_binary(const T& value, WriteOptions options = {}) {
  BinaryWriter writer(options);
  writer.write(value);
  return {writer.bytes().begin(), writer.bytes().end()};
}

}  // namespace tw
