#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/json/unicode.hpp>

#include "source_cursor.hpp"
#include "syntax_error.hpp"

namespace tw {
namespace {

void keep_last_of_each_key(Json& object) {
  std::map<std::string, const JsonMember*> last;
  for (const JsonMember& member : object.members()) last[member.key] = &member;
  Json kept = Json::object();
  kept.set_position(object.position());
  for (JsonMember& member : object.members()) {
    if (last.at(member.key) == &member) kept.append(std::move(member));
  }
  object = std::move(kept);
}

std::optional<Diagnostic> find_repeated_key(const Json& object) {
  if (object.size() < 2) return std::nullopt;
  std::vector<std::pair<std::string_view, const JsonMember*>> keys;
  keys.reserve(object.size());
  for (const JsonMember& member : object.members()) keys.emplace_back(member.key, &member);
  std::sort(keys.begin(), keys.end());
  for (std::size_t index = 1; index < keys.size(); ++index) {
    if (keys[index].first != keys[index - 1].first) continue;
    return Diagnostic{.code = "json.duplicate_key",
                      .message = concat({"'", keys[index].first, "' was given already, on line ",
                                         keys[index - 1].second->key_position.line}),
                      .remedy = "Remove or rename one of them.",
                      .place = keys[index].second->place()};
  }
  return std::nullopt;
}

/// The receiver of nlohmann's SAX events.
class TreeBuilder {
public:
  TreeBuilder(std::string_view text, const char* file, const JsonLimits& limits)
      : cursor_(text, file), limits_(limits) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*digits*/) {
    // The parser's own value comes from strtod, which differs between C libraries.
    const JsonPosition position = cursor_.take_token();
    const std::string_view digits = cursor_.last_token();
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return add_at(value, position);
  }
  bool string(const std::string& text) { return add(text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool key(const std::string& name) {
    last_ = &open_.back()->append({.key = name, .key_position = cursor_.take_token()});
    return true;
  }
  bool end_object() {
    error_ = find_repeated_key(*open_.back());
    if (error_ && limits_.allows_repeated_keys) {
      keep_last_of_each_key(*open_.back());
      error_.reset();
    }
    return !error_ && end_array();
  }
  bool end_array() {
    cursor_.take_token();
    open_.pop_back();
    return true;
  }
  bool parse_error(std::size_t offset, const std::string& /*token*/, const std::exception& error) {
    error_ = explain_syntax_error(cursor_, offset, error.what());
    return false;
  }

  Result<Json> finish() && {
    if (error_) return failure(*std::move(error_));
    // The parser takes a zero byte for the end of the text.
    cursor_.skip_space();
    if (!cursor_.rest().empty()) {
      return failure(explain_syntax_error(cursor_, 0, "expected end of input"));
    }
    return std::move(root_);
  }

private:
  bool add(Json value) { return add_at(std::move(value), cursor_.take_token()); }

  bool add_at(Json value, JsonPosition position) {
    if (++value_count_ > limits_.max_values) {
      return refuse("json.too_large", {"there are more than ", limits_.max_values, " values"},
                    "Split the file.", position);
    }
    value.set_position(position);
    if (!open_.empty() && open_.back()->is_array()) {
      last_ = &open_.back()->push_back(std::move(value));
    } else {
      *last_ = std::move(value);
    }
    return true;
  }

  bool open(Json container) {
    if (!add(std::move(container))) return false;
    open_.push_back(last_);
    if (std::cmp_less_equal(open_.size(), limits_.max_depth)) return true;
    return refuse("json.too_deep", {"values are nested more than ", limits_.max_depth, " deep"},
                  "Flatten them.", last_->position());
  }

  bool refuse(const char* code, TextPieces message, const char* remedy, JsonPosition position) {
    error_ = Diagnostic{
        .code = code, .message = concat(message), .remedy = remedy, .place = position.place()};
    return false;
  }

  SourceCursor cursor_;
  JsonLimits limits_;
  Json root_;
  /// The newest value, or the slot that the newest key made for one.
  Json* last_ = &root_;
  std::vector<Json*> open_;
  std::size_t value_count_ = 0;
  std::optional<Diagnostic> error_;
};

}  // namespace

Result<Json> parse_json(std::string_view text, std::string_view file, const JsonLimits& limits) {
  if (text.size() > limits.max_size_bytes) {
    return failure({.code = "json.too_large",
                    .message = concat({"the text has ", text.size(), " bytes, and the limit is ",
                                       limits.max_size_bytes}),
                    .remedy = "Split the file.",
                    .place = {.file = std::string(file)}});
  }
  std::string converted;
  if (starts_with_utf16_mark(text)) {
    converted = utf16_to_utf8(text);
    text = converted;
  }
  constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
  while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());

  // A name's text ends with a zero byte, and lasts as long as the program.
  const char* const lasting_file = Name::intern(file).text().data();
  TreeBuilder builder(text, lasting_file, limits);
  // Not json::sax_parse, which also compiles the readers of five binary formats.
  auto input = nlohmann::detail::input_adapter(text.data(), text.data() + text.size());
  nlohmann::detail::parser<nlohmann::json, decltype(input)>(std::move(input)).sax_parse(&builder);
  return std::move(builder).finish();
}

}  // namespace tw
