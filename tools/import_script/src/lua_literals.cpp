#include "lua_literals.hpp"

#include <algorithm>
#include <unordered_set>

#include <tickwork/core/text.hpp>

namespace tw {
namespace {

/// What ends the long bracket that `text` starts with, as "]==]" does "[==[". Else empty.
std::string closing_bracket(std::string_view text) {
  if (!text.starts_with('[')) return {};
  const std::size_t second = text.find_first_not_of('=', 1);
  if (second == std::string_view::npos || text[second] != '[') return {};
  return concat({"]", text.substr(1, second - 1), "]"});
}

class LuaScanner {
public:
  LuaScanner(std::string_view code, std::string_view path)
      : rest_(code), place_{std::string(path), 1, 1} {}

  std::vector<AssetReference> scan() && {
    while (!rest_.empty()) {
      if (rest_.starts_with("--")) {
        take(2);
        if (!take_long()) take(rest_.find('\n'));
      } else if (rest_.front() == '"' || rest_.front() == '\'') {
        const Place start = place_;
        note(take_quoted(), start);
      } else if (rest_.front() == '[') {
        const Place start = place_;
        const std::optional<std::string_view> text = take_long();
        note(std::string(text.value_or("")), start);
        if (!text) take(1);
      } else {
        take(1);
      }
    }
    return std::move(found_);
  }

private:
  std::optional<std::string_view> take_long() {
    const std::string end = closing_bracket(rest_);
    if (end.empty()) return std::nullopt;
    take(end.size());
    const std::string_view text = take(rest_.find(end));
    take(end.size());
    return text;
  }

  std::string take_quoted() {
    const char quote = take(1).front();
    std::string text;
    while (!rest_.empty() && rest_.front() != quote) {
      if (rest_.front() == '\\') take(1);
      text += take(1);
    }
    take(1);
    return text;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    for (const char letter : taken) {
      place_.line += letter == '\n' ? 1 : 0;
      place_.column = letter == '\n' ? 1 : place_.column + 1;
    }
    return taken;
  }

  void note(const std::string& literal, const Place& start) {
    if (literal.empty() || !seen_.insert(literal).second) return;
    found_.push_back({.name = literal, .place = start, .required = false});
  }

  std::string_view rest_;
  Place place_;
  std::unordered_set<std::string> seen_;
  std::vector<AssetReference> found_;
};

}  // namespace

std::vector<AssetReference> lua_literals(std::string_view code, std::string_view path) {
  return LuaScanner(code, path).scan();
}

}  // namespace tw
