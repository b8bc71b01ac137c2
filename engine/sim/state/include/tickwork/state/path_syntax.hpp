#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

// How a path is spelt, into a state's JSON and into a model alike. `Text` is `std::string`, or
// `String` where a tick must not use the heap.

namespace tw::path_syntax {

inline constexpr std::string_view punctuation = ".[]\"";

template <class Text>
struct Step {
  Text key;
  std::optional<std::size_t> index;
};

/// Takes one step off the front of `rest`. Empty if that is not well formed.
template <class Text>
std::optional<Step<Text>> take_step(std::string_view& rest, bool first) {
  Step<Text> step;
  if (rest.starts_with("[\"")) {
    for (rest.remove_prefix(2); !rest.starts_with("\"]"); rest.remove_prefix(1)) {
      if (rest.starts_with('\\')) rest.remove_prefix(1);
      if (rest.empty()) return std::nullopt;
      step.key += rest.front();
    }
    rest.remove_prefix(2);
  } else if (rest.starts_with('[')) {
    const char* const last = rest.data() + rest.size();
    const auto [end, error] = std::from_chars(rest.data() + 1, last, step.index.emplace());
    if (error != std::errc() || end == last || *end != ']') return std::nullopt;
    rest = {end + 1, last};
  } else {
    if (!first && !rest.starts_with('.')) return std::nullopt;
    if (!first) rest.remove_prefix(1);
    step.key = rest.substr(0, rest.find_first_of(punctuation));
    if (step.key.empty()) return std::nullopt;
    rest.remove_prefix(step.key.size());
  }
  return step;
}

/// In quotes, if it needs them.
template <class Text>
void append_key(Text& path, std::string_view key) {
  if (!key.empty() && key.find_first_of(punctuation) == std::string_view::npos) {
    if (!path.empty()) path += '.';
    path += key;
    return;
  }
  path += "[\"";
  for (const char letter : key) {
    if (letter == '"' || letter == '\\') path += '\\';
    path += letter;
  }
  path += "\"]";
}

}  // namespace tw::path_syntax
