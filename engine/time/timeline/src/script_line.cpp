#include "script_line.hpp"

#include <algorithm>

#include <tickwork/json/json.hpp>
#include <tickwork/json/unicode.hpp>

namespace tw {
namespace {

constexpr std::string_view script_blanks = " \t\v\f\x1a";

/// Null if it is no number. JSON's grammar, but for a leading '+', '.' or zeros.
Json script_number(std::string_view word) {
  std::string sign = word.starts_with('-') ? "-" : "";
  if (word.starts_with('+') || word.starts_with('-')) word.remove_prefix(1);
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  while (word.size() > 1 && word[0] == '0' && is_digit(word[1])) word.remove_prefix(1);
  if (word.starts_with('.')) sign += '0';
  const Result<Json> value = parse_json(concat({sign, word}), "");
  return value && value->is_number() && !word.starts_with('-') ? *value : Json();
}

/// Safe to print, whatever the file holds.
std::string printable(std::string_view text) {
  constexpr std::size_t longest = 300;
  std::string shown;
  while (!text.empty() && shown.size() < longest) {
    const std::size_t size = utf8_character_size(text);
    const bool control = static_cast<unsigned char>(text.front()) < ' ';
    shown += size == 0 || control ? "?" : text.substr(0, size);
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text.empty() ? shown : shown + "...";
}

}  // namespace

std::string clean_script_text(std::string_view bytes) {
  const std::string decoded =
      starts_with_utf16_mark(bytes) ? utf16_to_utf8(bytes) : std::string(bytes);
  constexpr std::pair<std::string_view, std::string_view> replacements[] = {
      {"\r\r\n", "\n"},  {"\r\n", "\n"},        {"\r", "\n"},         {"\xef\xbb\xbf", ""},
      {"\xc2\xa0", " "}, {"\xe3\x80\x80", " "}, {"\xe2\x88\x92", "-"}};
  std::string clean;
  for (std::string_view rest = decoded; !rest.empty();) {
    const auto* found = std::ranges::find_if(
        replacements, [rest](const auto& pair) { return rest.starts_with(pair.first); });
    const bool replaced = found != std::end(replacements);
    clean += replaced ? found->second : rest.substr(0, 1);
    rest.remove_prefix(replaced ? found->first.size() : 1);
  }
  return clean;
}

bool ScriptLine::at_end() {
  next_ = std::min(text_.find_first_not_of(script_blanks, next_), text_.size());
  return next_ == text_.size() || text_[next_] == '#';
}

std::string_view ScriptLine::word(std::string_view wanted) {
  const bool missing = at_end();
  word_start_ = next_;
  if (missing) {
    refuse("script.incomplete", {"the line ends where it needs ", wanted});
    return {};
  }
  next_ = std::min(text_.find_first_of(" \t\v\f\x1a#{", next_ + 1), text_.size());
  std::string_view found = text_.substr(word_start_, next_ - word_start_);
  // "pointer 320, 180"
  if (found.size() > 1 && found.ends_with(',')) found.remove_suffix(1);
  return found;
}

std::string ScriptLine::keyword(std::string_view wanted) {
  std::string lower(word(wanted));
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::int64_t ScriptLine::integer(std::string_view wanted, std::int64_t min, std::int64_t max) {
  const std::string_view text = word(wanted);
  const Json value = script_number(text);
  if (value.is_integer() && value.fits_int64() && value.as_int64() >= min &&
      value.as_int64() <= max) {
    return value.as_int64();
  }
  refuse("script.bad_number", {"'", text, "' is not ", wanted},
         concat({"Give a whole number from ", min, " to ", max, "."}));
  return min;
}

std::uint64_t ScriptLine::seed() {
  const std::string_view text = word("a seed");
  const Json value = script_number(text);
  if (value.is_integer() && value.fits_uint64()) return value.as_uint64();
  refuse("script.bad_number", {"'", text, "' is not a seed"}, "Give a whole number, 0 or more.");
  return 0;
}

double ScriptLine::number(std::string_view wanted, double min, double max) {
  const std::string_view text = word(wanted);
  const Json value = script_number(text);
  if (value.is_number() && value.as_double() >= min && value.as_double() <= max) {
    return value.as_double();
  }
  refuse("script.bad_number", {"'", text, "' is not ", wanted},
         concat({"Give a number from ", min, " to ", max, ", with '.' for the decimal point."}));
  return min;
}

std::string_view ScriptLine::rest() {
  if (at_end()) return {};
  word_start_ = next_;
  for (bool quoted = false; next_ < text_.size() && (quoted || text_[next_] != '#'); ++next_) {
    if (text_[next_] == '"') quoted = !quoted;
    if (text_[next_] == '\\' && next_ + 1 < text_.size()) ++next_;
  }
  const std::string_view found = text_.substr(word_start_, next_ - word_start_);
  return found.substr(0, found.find_last_not_of(script_blanks) + 1);
}

void ScriptLine::expect_end() {
  if (at_end()) return;
  refuse("script.extra_words", {"'", rest(), "' is more than this statement takes"},
         "Put each statement on a line of its own, and start a comment with '#'.");
}

Place ScriptLine::place() const {
  const auto starts_character = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U;
  };
  const auto before = std::ranges::count_if(text_.substr(0, word_start_), starts_character);
  return {.file = std::string(path_), .line = number_, .column = static_cast<int>(before) + 1};
}

void ScriptLine::refuse(std::string_view code, TextPieces message, std::string remedy) {
  refuse({.code = std::string(code),
          .message = printable(concat(message)),
          .remedy = std::move(remedy)});
}

void ScriptLine::refuse(Diagnostic problem) {
  if (!ok_) return;
  ok_ = false;
  const int offset = std::max(problem.place.column - 1, 0);
  problem.place = place();
  problem.place.column += offset;
  problems_.push_back(std::move(problem));
}

}  // namespace tw
