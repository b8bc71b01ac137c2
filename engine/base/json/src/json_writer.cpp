#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/json/unicode.hpp>

namespace tw {
namespace {

void append_escape(std::string& out, char letter) {
  constexpr std::string_view escaped = "\"\\\n\r\t";
  constexpr std::string_view escapes = "\"\\nrt";
  out += '\\';
  if (const std::size_t index = escaped.find(letter); index != std::string_view::npos) {
    out += escapes[index];
  } else {
    out += 'u';
    out += to_hex(static_cast<unsigned char>(letter)).substr(12);
  }
}

void append_quoted(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    std::size_t plain = 0;
    while (plain < text.size() && text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' &&
           text[plain] != '\\') {
      ++plain;
    }
    const std::size_t size = plain > 0 ? plain : utf8_character_size(text);
    if (size == 0) {
      out += "\ufffd";
    } else if (plain == 0 && size == 1) {
      append_escape(out, text.front());
    } else {
      out += text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  out += '"';
}

/// The JSON for a number that has no plain form, or else empty text. "-0" would read back as 0.
std::string_view special_form(double number) {
  constexpr double largest = std::numeric_limits<double>::max();
  if (number > largest) return "\"inf\"";
  if (number < -largest) return "\"-inf\"";
  if (std::bit_cast<std::uint64_t>(number) == std::bit_cast<std::uint64_t>(-0.0)) return "-0.0";
  return number >= -largest ? "" : "\"nan\"";
}

bool is_short_vector(const Json& list) {
  return list.size() <= 4 && std::ranges::all_of(list.items(), &Json::is_number);
}

}  // namespace

void JsonWriter::break_line() {
  if (style_ == JsonStyle::compact || one_line_depth_ != 0) return;
  text_ += '\n';
  text_.append(2 * open_brackets_.size(), ' ');
}

void JsonWriter::separate() {
  if (!first_) text_ += style_ == JsonStyle::readable && one_line_depth_ != 0 ? ", " : ",";
  first_ = false;
  break_line();
}

void JsonWriter::start_value() {
  if (std::exchange(after_key_, false)) return;
  if (open_brackets_.empty()) {
    TW_ASSERT(text_.empty(), "a JSON text holds one value");
    return;
  }
  TW_ASSERT(open_brackets_.back() == '[', "a value in a JSON object needs a key first");
  separate();
}

JsonWriter& JsonWriter::open(char bracket, bool one_line) {
  start_value();
  text_ += bracket;
  open_brackets_ += bracket;
  if (one_line && one_line_depth_ == 0) one_line_depth_ = open_brackets_.size();
  first_ = true;
  return *this;
}

JsonWriter& JsonWriter::close(char opening, char closing) {
  TW_ASSERT(open_brackets_.ends_with(opening) && !after_key_, "'", closing, "' is out of place");
  open_brackets_.pop_back();
  if (!first_) break_line();
  if (one_line_depth_ > open_brackets_.size()) one_line_depth_ = 0;
  text_ += closing;
  first_ = false;
  return *this;
}

JsonWriter& JsonWriter::begin_object(bool one_line) { return open('{', one_line); }
JsonWriter& JsonWriter::end_object() { return close('{', '}'); }
JsonWriter& JsonWriter::begin_array(bool one_line) { return open('[', one_line); }
JsonWriter& JsonWriter::end_array() { return close('[', ']'); }

JsonWriter& JsonWriter::key(std::string_view name) {
  TW_ASSERT(open_brackets_.ends_with('{') && !after_key_, "the key '", name, "' is out of place");
  separate();
  append_quoted(text_, name);
  text_ += style_ == JsonStyle::readable ? ": " : ":";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  start_value();
  text_ += json;
  return *this;
}

JsonWriter& JsonWriter::null() { return raw("null"); }
JsonWriter& JsonWriter::value(bool flag) { return raw(flag ? "true" : "false"); }
JsonWriter& JsonWriter::integer(std::int64_t number) { return raw(TextPiece(number).view()); }
JsonWriter& JsonWriter::integer(std::uint64_t number) { return raw(TextPiece(number).view()); }

JsonWriter& JsonWriter::value(float number) {
  const std::string_view special = special_form(number);
  return raw(special.empty() ? TextPiece(number).view() : special);
}

JsonWriter& JsonWriter::value(double number) {
  const std::string_view special = special_form(number);
  return raw(special.empty() ? TextPiece(number).view() : special);
}

JsonWriter& JsonWriter::value(std::string_view text) {
  start_value();
  append_quoted(text_, text);
  return *this;
}

JsonWriter& JsonWriter::value(const Json& tree) {
  switch (tree.kind()) {
    case Json::Kind::null:
      return null();
    case Json::Kind::boolean:
      return value(tree.as_bool());
    case Json::Kind::integer:
      return tree.fits_int64() ? integer(tree.as_int64()) : integer(tree.as_uint64());
    case Json::Kind::real:
      return value(tree.as_double());
    case Json::Kind::string:
      return value(tree.as_string());
    case Json::Kind::array:
      begin_array(is_short_vector(tree));
      for (const Json& item : tree.items()) value(item);
      return end_array();
    case Json::Kind::object:
      begin_object();
      for (const JsonMember& entry : tree.members()) member(entry.key, entry.value);
      return end_object();
  }
  return *this;
}

JsonWriter& JsonWriter::value(const Diagnostic& diagnostic) {
  const auto if_known = [this](std::string_view name, const std::string& text) {
    if (!text.empty()) member(name, text);
  };
  begin_object();
  member("severity", to_string(diagnostic.severity));
  if_known("code", diagnostic.code);
  member("message", diagnostic.message);
  if_known("remedy", diagnostic.remedy);
  if_known("file", diagnostic.place.file);
  if (diagnostic.place.line > 0) member("line", diagnostic.place.line);
  if (diagnostic.place.column > 0) member("column", diagnostic.place.column);
  if_known("asset", diagnostic.asset);
  if_known("step", diagnostic.step);
  return end_object();
}

std::string JsonWriter::take() {
  std::string text = std::move(text_);
  clear();
  return text;
}

void JsonWriter::clear() {
  text_.clear();
  open_brackets_.clear();
  one_line_depth_ = 0;
  first_ = true;
  after_key_ = false;
}

std::string to_string(const Json& value, JsonStyle style) {
  return JsonWriter(style).value(value).take();
}

}  // namespace tw
