#include <algorithm>
#include <bit>
#include <limits>
#include <string>
#include <utility>

#include <tickwork/core/text.hpp>
#include <tickwork/encoding/binary.hpp>

namespace tw {
namespace {

using TokenKind = BinaryToken::Kind;

template <class Real>
Json real_to_json(Real value) {
  if (value > std::numeric_limits<Real>::max()) return "inf";
  if (value < std::numeric_limits<Real>::lowest()) return "-inf";
  if (__builtin_isnan(value)) return "nan";
  return value;
}

/// Goes over the input before any of the tree is built, so that refusing it costs little memory.
class BinaryChecker {
public:
  BinaryChecker(std::span<const std::byte> bytes, const BinaryLimits& limits)
      : cursor_(bytes), limits_(limits) {}

  Result<> check() {
    if (value(cursor_.next(), 0) && !cursor_.at_end()) malformed("more bytes follow the value");
    if (problem_.code.empty()) return {};
    return failure(std::move(problem_));
  }

private:
  bool value(const BinaryToken& token, int depth) {
    if (token.kind == TokenKind::broken) return malformed(cursor_.problem());
    if (token.kind == TokenKind::end) return malformed("a value is missing");
    // A growing vector may hold twice what it uses.
    if (!spend((2 * sizeof(Json)) + token.text.size())) return false;
    if (token.kind != TokenKind::begin_array && token.kind != TokenKind::begin_object) return true;
    if (depth >= limits_.max_depth) {
      return refuse("binary.too_deep", {"it nests more than ", limits_.max_depth, " deep"});
    }
    return token.kind == TokenKind::begin_array ? items(depth + 1) : members(depth + 1);
  }

  bool items(int depth) {
    for (BinaryToken item = cursor_.next(); item.kind != TokenKind::end; item = cursor_.next()) {
      if (!value(item, depth)) return false;
    }
    return true;
  }

  bool members(int depth) {
    const std::size_t outer_key_count = keys_.size();
    for (BinaryToken key = cursor_.next(); key.kind != TokenKind::end; key = cursor_.next()) {
      if (key.kind == TokenKind::broken) return malformed(cursor_.problem());
      if (key.kind != TokenKind::text) return malformed("a key is not text");
      if (!spend((2 * (sizeof(JsonMember) - sizeof(Json))) + key.text.size())) return false;
      keys_.push_back(key.text);
      if (!value(cursor_.next(), depth)) return false;
    }
    const auto own_keys = std::span(keys_).subspan(outer_key_count);
    std::ranges::sort(own_keys);
    if (std::ranges::adjacent_find(own_keys) != own_keys.end()) {
      return malformed("an object has the same key twice");
    }
    keys_.resize(outer_key_count);
    return true;
  }

  bool spend(std::size_t size_bytes) {
    spent_bytes_ += size_bytes;
    return spent_bytes_ <= limits_.max_memory_bytes ||
           refuse("binary.too_large",
                  {"it needs more than ", limits_.max_memory_bytes, " bytes of memory"});
  }

  bool malformed(std::string_view cause) { return refuse("binary.malformed", {cause}); }

  bool refuse(std::string_view code, TextPieces cause) {
    problem_ = {.code = std::string(code),
                .message = concat({"the binary data cannot be read at byte ", cursor_.offset(),
                                   ": ", concat(cause)}),
                .remedy = "It is damaged, or was not written by this engine. Use another copy."};
    return false;
  }

  BinaryCursor cursor_;
  BinaryLimits limits_;
  std::size_t spent_bytes_ = 0;
  std::vector<std::string_view> keys_;
  Diagnostic problem_;
};

Json build_checked(BinaryCursor& cursor, const BinaryToken& first) {
  if (first.kind == TokenKind::begin_array) {
    Json array = Json::array();
    for (BinaryToken item = cursor.next(); item.kind != TokenKind::end; item = cursor.next()) {
      array.push_back(build_checked(cursor, item));
    }
    return array;
  }
  if (first.kind != TokenKind::begin_object) return scalar_to_json(first);
  Json object = Json::object();
  for (BinaryToken key = cursor.next(); key.kind != TokenKind::end; key = cursor.next()) {
    object.append({.key = std::string(key.text), .value = build_checked(cursor, cursor.next())});
  }
  return object;
}

}  // namespace

Json scalar_to_json(const BinaryToken& token) {
  switch (token.kind) {
    case TokenKind::boolean:
      return token.bits != 0;
    case TokenKind::unsigned_integer:
      return token.bits;
    case TokenKind::negative_integer:
      return static_cast<std::int64_t>(token.bits);
    case TokenKind::real32:
      return real_to_json(std::bit_cast<float>(static_cast<std::uint32_t>(token.bits)));
    case TokenKind::real64:
      return real_to_json(std::bit_cast<double>(token.bits));
    case TokenKind::text:
      return token.text;
    default:
      return nullptr;
  }
}

Result<Json> decode_binary(std::span<const std::byte> bytes, const BinaryLimits& limits) {
  if (Result<> checked = BinaryChecker(bytes, limits).check(); !checked) {
    return failure(std::move(checked.error()));
  }
  BinaryCursor cursor(bytes);
  return build_checked(cursor, cursor.next());
}

}  // namespace tw
