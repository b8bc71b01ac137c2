#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>

namespace tw {

class Json;

enum class JsonStyle : std::uint8_t {
  compact,   ///< No spaces or line breaks.
  readable,  ///< One value a line, indented by two.
};

/// Writes JSON as it is told, building no tree. Calls in an order that would not be JSON fault.
///
/// Floats take the shortest form that reads back to the same bits. JSON has no form for the rest,
/// so they become the strings "nan", "inf" and "-inf". Invalid UTF-8 becomes U+FFFD.
class JsonWriter {
public:
  explicit JsonWriter(JsonStyle style = JsonStyle::compact) : style_(style) {}

  /// `one_line` keeps a small value, such as a vector, on one line in the readable style.
  JsonWriter& begin_object(bool one_line = false);
  JsonWriter& end_object();
  JsonWriter& begin_array(bool one_line = false);
  JsonWriter& end_array();
  JsonWriter& key(std::string_view name);

  JsonWriter& null();
  JsonWriter& value(bool flag);
  JsonWriter& value(float number);
  JsonWriter& value(double number);
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(const std::string& text) { return value(std::string_view(text)); }
  JsonWriter& value(const Json& tree);
  /// In the form that `--json` prints, leaving out what is unknown.
  JsonWriter& value(const Diagnostic& diagnostic);
  template <std::signed_integral T>
  JsonWriter& value(T number) {
    return integer(std::int64_t{number});
  }
  template <std::unsigned_integral T>
  JsonWriter& value(T number) {
    return integer(std::uint64_t{number});
  }
  /// A value that is JSON already. It is not checked.
  JsonWriter& raw(std::string_view json);

  template <class T>
  JsonWriter& member(std::string_view name, const T& content) {
    return key(name).value(content);
  }

  /// What has been written so far. It ends with no line break.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Hands over the text, and starts afresh.
  [[nodiscard]] std::string take();
  /// Starts afresh, keeping the buffer.
  void clear();

private:
  JsonWriter& integer(std::int64_t number);
  JsonWriter& integer(std::uint64_t number);
  JsonWriter& open(char bracket, bool one_line);
  JsonWriter& close(char opening, char closing);
  void start_value();
  void separate();
  void break_line();

  JsonStyle style_;
  std::string text_;
  std::string open_brackets_;
  std::size_t one_line_depth_ = 0;  ///< Of the outermost open one-line value; 0 for none.
  bool first_ = true;
  bool after_key_ = false;
};

[[nodiscard]] std::string to_string(const Json& value, JsonStyle style = JsonStyle::compact);

}  // namespace tw
