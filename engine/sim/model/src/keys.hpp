#pragma once

#include <optional>
#include <string_view>

#include <tickwork/core/text.hpp>
#include <tickwork/model/map.hpp>

namespace tw::modelling {

[[nodiscard]] inline bool key_less(const KeyView& left, const KeyView& right) {
  return left.number != right.number ? left.number < right.number : left.text < right.text;
}

/// A dictionary's key as JSON and paths spell it.
[[nodiscard]] TextPiece key_text(const Node& dictionary, const KeyView& key);

/// Empty if the dictionary can have no such key. The result borrows `text`.
[[nodiscard]] std::optional<KeyView> parse_key(const Node& dictionary, std::string_view text);

/// The enumerator of that name, if there is one.
[[nodiscard]] std::optional<std::uint64_t> enumerator_number(const Type& type,
                                                             std::string_view name);

}  // namespace tw::modelling
