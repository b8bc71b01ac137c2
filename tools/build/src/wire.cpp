#include "wire.hpp"

#include <algorithm>
#include <array>
#include <climits>

#include <tickwork/files/path.hpp>
#include <tickwork/json/unicode.hpp>

namespace tw::build {
namespace {

/// The length of the escape sequence that `text` starts with.
std::size_t escape_size(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 1;
  const auto last = std::find_if(text.begin() + 2, text.end(),
                                 [](char letter) { return letter < ' ' || letter > '?'; });
  const bool is_complete = last != text.end() && *last >= '@';
  return static_cast<std::size_t>(last - text.begin()) + (is_complete ? 1 : 0);
}

}  // namespace

Result<std::string> read_base64(std::string_view text) {
  if (std::optional<std::string> bytes = from_base64(text)) return *std::move(bytes);
  return failure({.code = "build.bad_request", .message = "this is not Base64"});
}

Result<Json> parse_message(std::string_view text, std::string_view label) {
  return parse_json(text, label, {.max_size_bytes = text.size(), .max_values = text.size() + 1});
}

std::vector<std::string> read_words(std::span<const Json> list, std::string_view what,
                                    Diagnostics& problems) {
  std::vector<std::string> words;
  for (const Json& item : list) {
    const Result<std::string_view> word = read_string(item, what);
    if (word) words.emplace_back(*word);
    if (!word) problems.push_back(word.error());
  }
  return words;
}

Json words_json(const std::vector<std::string>& words) {
  Json list = Json::array();
  for (const std::string& word : words) list.push_back(word);
  return list;
}

Diagnostic read_diagnostic(const Json& json, Diagnostics& problems) {
  constexpr std::array<std::string_view, 3> severities = {"note", "warning", "error"};
  ObjectReader reader(json, "a diagnostic", problems);
  const auto text = [&](std::string_view key) { return std::string(reader.string(key)); };
  return {.severity = static_cast<Severity>(reader.choice("severity", severities, 2)),
          .code = text("code"),
          .message = text("message"),
          .remedy = text("remedy"),
          .place = {text("file"), reader.integer("line", 0, 0, INT_MAX),
                    reader.integer("column", 0, 0, INT_MAX)},
          .asset = text("asset"),
          .step = text("step")};
}

Diagnostics read_printed_diagnostics(std::string_view printed, std::string_view project) {
  const Json result = parse_message(printed, "the result").value_or(Json());
  if (!result.contains("diagnostics")) return {};
  Diagnostics found;
  Diagnostics ignored;
  for (const Json& item : result.at("diagnostics").items()) {
    Place& place = found.emplace_back(read_diagnostic(item, ignored)).place;
    if (!place.file.empty()) place.file = join_path(project, place.file);
  }
  return found;
}

std::string plain_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const auto first = static_cast<unsigned char>(bytes.front());
    std::size_t size = utf8_character_size(bytes);
    if (first < ' ' && first != '\n' && first != '\t') {
      size = escape_size(bytes);
    } else {
      text += size == 0 ? "\xef\xbf\xbd" : bytes.substr(0, size);
    }
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace tw::build
