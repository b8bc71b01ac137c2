#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include <tickwork/hash/hash.hpp>

#include "tree.hpp"

namespace tw::modelling {

/// Hashes what it is given. Unlike a state hash, it can take in cosmetic fields, and a diff.
class HashWriter final : public ValueWriter {
public:
  explicit HashWriter(WriteOptions options) : ValueWriter(options) {}

  void begin_object() override { add('{', 0); }
  void key(std::string_view name) override { add(':', hash_text(name)); }
  void end_object() override { add('}', 0); }
  void begin_array(bool /*compact*/) override { add('[', 0); }
  void end_array() override { add(']', 0); }
  void null() override { add('n', 0); }
  void boolean(bool value) override { add('b', value ? 1 : 0); }
  void integer(std::int64_t value) override { add('i', static_cast<std::uint64_t>(value)); }
  void unsigned_integer(std::uint64_t value) override { add('u', value); }
  void real32(float value) override { real64(value); }
  void real64(double value) override {
    if (__builtin_isnan(value)) value = std::numeric_limits<double>::quiet_NaN();
    add('r', std::bit_cast<std::uint64_t>(value));
  }
  void text(std::string_view value) override { add('t', hash_text(value)); }

  [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
  void add(char tag, std::uint64_t bits) {
    hash_ = hash_combine(hash_ + static_cast<std::uint64_t>(tag), bits);
  }

  std::uint64_t hash_ = 0;
};

/// Equal for two nodes that `options` would write alike.
[[nodiscard]] std::uint64_t fingerprint(const Node& node, WriteOptions options = {});

/// For two values of one type.
[[nodiscard]] bool same_value(const Node& left, const Node& right, WriteOptions options = {});

}  // namespace tw::modelling
