#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/math/vec.hpp>

namespace tw::maps {

/// Ends an import. An editor wrote the file, so one fault makes the rest of it suspect.
struct Refusal {
  Diagnostic problem;
};

inline constexpr int max_pixels = 1 << 24;

/// A value in an editor's file. A member that is absent or null gives the fallback, and one of the
/// wrong type throws a `Refusal`. Numbers and flags may be text, as they are in XML.
class Node {
public:
  Node(const Json& json, std::string_view key = "an item") : json_(&json), key_(key) {}

  [[nodiscard]] const Json& json() const { return *json_; }
  [[nodiscard]] bool has(std::string_view key) const { return !(*this)[key].json().is_null(); }
  [[nodiscard]] Node operator[](std::string_view key) const;
  [[nodiscard]] Node required(std::string_view key) const;
  [[nodiscard]] std::vector<Node> items() const;

  [[nodiscard]] std::int64_t whole(std::int64_t min, std::int64_t max,
                                   std::int64_t fallback = 0) const;
  [[nodiscard]] int integer(int min = -max_pixels, int max = max_pixels, int fallback = 0) const {
    return static_cast<int>(whole(min, max, fallback));
  }
  [[nodiscard]] double real(double fallback = 0) const;
  [[nodiscard]] float number(float fallback = 0) const;
  [[nodiscard]] bool flag(bool fallback = false) const;
  [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
  [[nodiscard]] Name name() const { return Name::intern(text()); }
  [[nodiscard]] Color color(Color fallback = {}) const;
  /// The index of the text in `choices`; 0 if it is absent.
  [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> choices) const;
  /// From two of its members.
  [[nodiscard]] Vec2 pair(std::string_view x, std::string_view y, Vec2 fallback = {}) const;
  /// From a list of two.
  [[nodiscard]] Vec2 pair() const;

  [[noreturn]] void refuse(
      std::string_view code, TextPieces message,
      std::string_view remedy = "Open the map in its editor, and save it again.") const;

private:
  [[noreturn]] void refuse_type(std::string_view expected) const;

  const Json* json_;
  std::string_view key_;
};

}  // namespace tw::maps
