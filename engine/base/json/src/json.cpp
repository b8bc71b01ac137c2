#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw {
namespace {

constexpr double largest_exact_real = 0x1p53;

bool is_whole(double value) {
  return value >= -largest_exact_real && value <= largest_exact_real &&
         static_cast<double>(static_cast<std::int64_t>(value)) == value;
}

double shortest_decimal(float value) {
  const TextPiece piece(value);
  const std::string_view digits = piece.view();
  double widened = value;
  std::from_chars(digits.data(), digits.data() + digits.size(), widened);
  return widened;
}

bool same_number(const Json& left, const Json& right) {
  if (!left.is_integer() && !right.is_integer()) return left.as_double() == right.as_double();
  if (left.fits_int64() && right.fits_int64()) return left.as_int64() == right.as_int64();
  return left.fits_uint64() && right.fits_uint64() && left.as_uint64() == right.as_uint64();
}

bool same_members(const Json& left, const Json& right) {
  if (left.members().size() != right.members().size()) return false;
  for (std::size_t index = 0; index < left.members().size(); ++index) {
    const JsonMember& member = left.members()[index];
    const JsonMember& opposite = right.members()[index];
    const Json* other = opposite.key == member.key ? &opposite.value : right.find(member.key);
    if (other == nullptr || *other != member.value) return false;
  }
  return true;
}

}  // namespace

Json::Json() = default;
Json::Json(std::nullptr_t) {}
Json::Json(bool value) : Json(Kind::boolean, value ? 1 : 0, false) {}
Json::Json(double value) : Json(Kind::real, std::bit_cast<std::uint64_t>(value), false) {}
Json::Json(float value) : Json(shortest_decimal(value)) {}
Json::Json(const char* text) : Json(std::string(text)) {}
Json::Json(std::string_view text) : Json(std::string(text)) {}
Json::Json(std::string text) : kind_(Kind::string), text_(std::move(text)) {}
Json::Json(Kind kind, std::uint64_t bits, bool negative)
    : kind_(kind), negative_(negative), bits_(bits) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  kind_ = other.kind_;
  negative_ = other.negative_;
  bits_ = other.bits_;
  position_ = other.position_;
  text_.swap(other.text_);
  items_.swap(other.items_);
  members_.swap(other.members_);
  return *this;
}

Json Json::array(std::initializer_list<Json> items) {
  Json result(Kind::array, 0, false);
  result.items_.assign(items);
  return result;
}

Json Json::object() { return {Kind::object, 0, false}; }

Json Json::object(std::initializer_list<JsonMember> members) {
  Json result = object();
  for (const JsonMember& member : members) result.set(member.key, member.value);
  return result;
}

void Json::require(bool holds, std::string_view wanted) const {
  if (holds) return;
  throw Fault(
      {.code = "json.wrong_type",
       .message = concat({"the program needs ", wanted, " here, but it is ", describe(*this)}),
       .remedy = "Correct the value, or check its kind before reading it.",
       .place = place()});
}

bool Json::fits_int64() const {
  if (is_integer()) return negative_ || bits_ <= INT64_MAX;
  return is_number() && is_whole(as_double());
}

bool Json::fits_uint64() const {
  if (is_integer()) return !negative_;
  return is_number() && is_whole(as_double()) && as_double() >= 0;
}

bool Json::as_bool() const {
  require(is_bool(), "true or false");
  return bits_ != 0;
}

std::int64_t Json::as_int64() const {
  require(fits_int64(), "a whole number");
  return is_integer() ? static_cast<std::int64_t>(bits_) : static_cast<std::int64_t>(as_double());
}

std::uint64_t Json::as_uint64() const {
  require(fits_uint64(), "a whole number that is not negative");
  return is_integer() ? bits_ : static_cast<std::uint64_t>(as_double());
}

double Json::as_double() const {
  require(is_number(), "a number");
  if (!is_integer()) return std::bit_cast<double>(bits_);
  return negative_ ? static_cast<double>(static_cast<std::int64_t>(bits_))
                   : static_cast<double>(bits_);
}

float Json::as_float() const {
  const double value = as_double();
  constexpr double rounds_to_infinity = 0x1.ffffffp127;
  if (value >= rounds_to_infinity) return std::numeric_limits<float>::infinity();
  if (value <= -rounds_to_infinity) return -std::numeric_limits<float>::infinity();
  auto narrowed = static_cast<float>(value);
  // A decimal that became a double exactly between two floats would be rounded twice, and could
  // end on the wrong one (7.038531e-26 does). Its digits still tell which side it was on.
  constexpr std::uint64_t dropped_bits = (std::uint64_t{1} << 29U) - 1;
  if (!is_integer() && (bits_ & dropped_bits) == (std::uint64_t{1} << 28U)) {
    const TextPiece piece(value);
    const std::string_view digits = piece.view();
    std::from_chars(digits.data(), digits.data() + digits.size(), narrowed);
  }
  return narrowed;
}

const std::string& Json::as_string() const {
  require(is_string(), "text");
  return text_;
}

std::size_t Json::size() const { return items_.size() + members_.size(); }
std::span<const Json> Json::items() const { return items_; }
std::span<Json> Json::items() { return items_; }
std::span<const JsonMember> Json::members() const { return members_; }
std::span<JsonMember> Json::members() { return members_; }

Json& Json::push_back(Json item) {
  require(is_array(), "a list");
  return items_.emplace_back(std::move(item));
}

Json& Json::insert_at(std::size_t index, Json item) {
  require(is_array() && index <= size(), "a longer list");
  return *items_.insert(items_.begin() + static_cast<std::ptrdiff_t>(index), std::move(item));
}

void Json::erase_at(std::size_t index) {
  require(index < items_.size(), "a longer list");
  items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(index));
}

const Json* Json::find(std::string_view key) const {
  const auto found = std::ranges::find(members_, key, &JsonMember::key);
  return found == members_.end() ? nullptr : &found->value;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

const Json& Json::at(std::string_view key) const {
  if (const Json* found = find(key)) return *found;
  throw Fault({.code = "json.missing_key",
               .message = concat({"the program needs '", key, "' in ", describe(*this), " here"}),
               .remedy = "Add the key, or look it up with find().",
               .place = place()});
}

const Json& Json::at(std::size_t index) const {
  require(index < items_.size(), "a longer list");
  return items_[index];
}

Json& Json::at(std::string_view key) { return const_cast<Json&>(std::as_const(*this).at(key)); }
Json& Json::at(std::size_t index) { return const_cast<Json&>(std::as_const(*this).at(index)); }

Json& Json::set(std::string_view key, Json value) {
  if (Json* found = find(key)) return *found = std::move(value);
  return append({.key = std::string(key), .value = std::move(value)});
}

Json& Json::append(JsonMember member) {
  require(is_object(), "an object");
  return members_.emplace_back(std::move(member)).value;
}

bool Json::erase(std::string_view key) {
  const auto found = std::ranges::find(members_, key, &JsonMember::key);
  if (found == members_.end()) return false;
  members_.erase(found);
  return true;
}

bool Json::rename(std::string_view from, std::string_view to) {
  if (!contains(from)) return false;
  // Either name may be a view of a member that is about to move.
  const std::string old_key(from);
  const std::string new_key(to);
  if (old_key != new_key) erase(new_key);
  std::ranges::find(members_, old_key, &JsonMember::key)->key = new_key;
  return true;
}

bool operator==(const Json& left, const Json& right) {
  if (left.is_number() && right.is_number()) return same_number(left, right);
  return left.kind_ == right.kind_ && left.bits_ == right.bits_ && left.text_ == right.text_ &&
         left.items_ == right.items_ && same_members(left, right);
}

std::string describe(const Json& value) {
  constexpr std::size_t longest_quote = 60;
  if (value.is_array()) return "a list";
  if (value.is_object()) return "an object";
  if (value.is_number()) return "the number " + to_string(value);
  if (!value.is_string()) return to_string(value);
  return value.as_string().size() > longest_quote ? "a long text" : "the text " + to_string(value);
}

std::uint64_t hash_json(const Json& value) {
  // Editors and exporters disagree on whether to write 32 or 32.0. Only -0.0 has no integer form.
  if (value.kind() == Json::Kind::real && value.fits_int64() &&
      std::bit_cast<std::uint64_t>(value.as_double()) != std::bit_cast<std::uint64_t>(-0.0)) {
    return hash_json(value.as_int64());
  }
  auto hash = hash_combine(static_cast<std::uint64_t>(value.kind()), value.size());
  if (value.is_bool()) return hash_combine(hash, value.as_bool() ? 1 : 0);
  if (value.is_string()) return hash_text(value.as_string(), hash);
  if (value.is_number()) return hash_text(to_string(value), hash);
  for (const Json& item : value.items()) hash = hash_combine(hash, hash_json(item));
  for (const JsonMember& member : value.members()) {
    hash = hash_combine(hash_text(member.key, hash), hash_json(member.value));
  }
  return hash;
}

}  // namespace tw
