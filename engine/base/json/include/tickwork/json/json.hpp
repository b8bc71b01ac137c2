#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

struct JsonMember;

/// A `Place` that is cheap to copy. The file's name lasts as long as the program.
struct JsonPosition {
  const char* file = "";
  int line = 0;
  int column = 0;  ///< In characters, not bytes.

  [[nodiscard]] Place place() const { return {.file = file, .line = line, .column = column}; }
};

/// A JSON value that knows where it was read from. Objects keep their order, and integers are exact
/// over all of `int64_t` and `uint64_t`. Reading allocates nothing, so it is safe during a tick.
///
/// Asking a value for a kind that it is not is a bug, and faults. To read what a user typed, use
/// <tickwork/json/json_reader.hpp>, which gives a diagnostic instead.
class Json {
public:
  enum class Kind : std::uint8_t { null, boolean, integer, real, string, array, object };

  Json();
  Json(std::nullptr_t);
  Json(bool value);
  Json(double value);
  /// Keeps the shortest decimal that reads back as `value`: 0.1F becomes 0.1.
  Json(float value);
  Json(const char* text);
  Json(std::string_view text);
  Json(std::string text);
  template <std::signed_integral T>
  Json(T value) : Json(Kind::integer, static_cast<std::uint64_t>(std::int64_t{value}), value < 0) {}
  template <std::unsigned_integral T>
  Json(T value) : Json(Kind::integer, std::uint64_t{value}, false) {}

  /// `Json::array({1, "two"})`
  [[nodiscard]] static Json array(std::initializer_list<Json> items = {});
  /// `Json::object({{"health", 3}, {"name", "boss"}})`
  [[nodiscard]] static Json object(std::initializer_list<JsonMember> members);
  [[nodiscard]] static Json object();

  Json(const Json& other);
  Json(Json&& other) noexcept;
  /// Safe when `other` is a part of this value.
  Json& operator=(Json other) noexcept;
  ~Json();

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
  [[nodiscard]] bool is_bool() const { return kind_ == Kind::boolean; }
  /// Written with neither fraction nor exponent.
  [[nodiscard]] bool is_integer() const { return kind_ == Kind::integer; }
  [[nodiscard]] bool is_number() const { return is_integer() || kind_ == Kind::real; }
  [[nodiscard]] bool is_string() const { return kind_ == Kind::string; }
  [[nodiscard]] bool is_array() const { return kind_ == Kind::array; }
  [[nodiscard]] bool is_object() const { return kind_ == Kind::object; }
  /// A whole number that the type holds exactly. `3.0` and `1e3` count, up to 2^53.
  [[nodiscard]] bool fits_int64() const;
  [[nodiscard]] bool fits_uint64() const;

  [[nodiscard]] bool as_bool() const;
  [[nodiscard]] std::int64_t as_int64() const;
  [[nodiscard]] std::uint64_t as_uint64() const;
  [[nodiscard]] double as_double() const;
  /// Gives back the very bits of any finite float that `JsonWriter` wrote. Infinite if too large.
  [[nodiscard]] float as_float() const;
  [[nodiscard]] const std::string& as_string() const;

  /// The number of items or members; 0 for other kinds.
  [[nodiscard]] std::size_t size() const;

  /// Empty unless this is an array.
  [[nodiscard]] std::span<const Json> items() const;
  [[nodiscard]] std::span<Json> items();
  Json& push_back(Json item);
  Json& insert_at(std::size_t index, Json item);
  void erase_at(std::size_t index);

  /// Empty unless this is an object.
  [[nodiscard]] std::span<const JsonMember> members() const;
  [[nodiscard]] std::span<JsonMember> members();
  /// Null if the key is absent, or this is no object. Takes time linear in the number of members.
  [[nodiscard]] const Json* find(std::string_view key) const;
  [[nodiscard]] Json* find(std::string_view key);
  [[nodiscard]] bool contains(std::string_view key) const { return find(key) != nullptr; }
  /// Faults if the key or index is absent.
  [[nodiscard]] const Json& at(std::string_view key) const;
  [[nodiscard]] Json& at(std::string_view key);
  [[nodiscard]] const Json& at(std::size_t index) const;
  [[nodiscard]] Json& at(std::size_t index);
  /// Replaces the key's value in place, or adds it at the end. Adding moves the other members.
  Json& set(std::string_view key, Json value);
  /// Adds a member whose key the caller knows to be new, in constant time.
  Json& append(JsonMember member);
  /// False if the key is absent.
  bool erase(std::string_view key);
  /// Keeps the member's position, and drops any other named `to`. False if `from` is absent.
  bool rename(std::string_view from, std::string_view to);

  [[nodiscard]] const JsonPosition& position() const { return position_; }
  [[nodiscard]] Place place() const { return position_.place(); }
  void set_position(JsonPosition position) { position_ = position; }

  /// By meaning: positions and the order of keys do not count, and 1 equals 1.0.
  friend bool operator==(const Json& left, const Json& right);

private:
  Json(Kind kind, std::uint64_t bits, bool negative);
  void require(bool holds, std::string_view wanted) const;

  Kind kind_ = Kind::null;
  bool negative_ = false;
  std::uint64_t bits_ = 0;
  JsonPosition position_;
  std::string text_;
  std::vector<Json> items_;
  std::vector<JsonMember> members_;
};

struct JsonMember {
  std::string key;
  Json value;
  JsonPosition key_position;

  [[nodiscard]] Place place() const { return key_position.place(); }
};

/// For messages: "a list", "the number 3", "the text \"abc\"".
[[nodiscard]] std::string describe(const Json& value);

/// The same on every machine, whatever the spacing of the text. The order of keys counts.
[[nodiscard]] std::uint64_t hash_json(const Json& value);

struct JsonLimits {
  std::size_t max_size_bytes = std::size_t{64} << 20U;
  int max_depth = 128;
  std::size_t max_values = 4'000'000;  ///< Bounds memory: a value takes about 170 bytes.
  bool allows_repeated_keys = false;   ///< The last then counts, as some formats ask.
};

/// Reads strict JSON: UTF-8 with or without a byte-order mark, or UTF-16 with one, and any line
/// ending. A key that comes twice in one object is an error. `file` is only a label for places.
[[nodiscard]] Result<Json> parse_json(std::string_view text, std::string_view file,
                                      const JsonLimits& limits = {});

}  // namespace tw
