#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

#include <tickwork/core/text.hpp>
#include <tickwork/state/diff.hpp>

namespace tw {
namespace {

constexpr std::string_view path_punctuation = ".[]\"";

struct PathStep {
  std::string key;
  std::optional<std::size_t> index;
};

std::optional<PathStep> take_quoted_step(std::string_view& rest) {
  PathStep step;
  for (rest.remove_prefix(2); !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("\"]")) {
      rest.remove_prefix(2);
      return step;
    }
    if (rest.front() == '\\' && rest.size() > 1) rest.remove_prefix(1);
    step.key += rest.front();
  }
  return std::nullopt;
}

std::optional<PathStep> take_step(std::string_view& rest, bool first) {
  if (rest.starts_with("[\"")) return take_quoted_step(rest);
  if (rest.starts_with('[')) {
    std::size_t index = 0;
    const char* const last = rest.data() + rest.size();
    const auto [end, error] = std::from_chars(rest.data() + 1, last, index);
    if (error != std::errc() || end == last || *end != ']') return std::nullopt;
    rest = {end + 1, last};
    return PathStep{.index = index};
  }
  if (!first) {
    if (!rest.starts_with('.')) return std::nullopt;
    rest.remove_prefix(1);
  }
  const std::size_t length = std::min(rest.find_first_of(path_punctuation), rest.size());
  if (length == 0) return std::nullopt;
  PathStep step{.key = std::string(rest.substr(0, length))};
  rest.remove_prefix(length);
  return step;
}

const Json* follow(const Json& value, const PathStep& step) {
  if (!step.index) return value.find(step.key);
  return *step.index < value.items().size() ? &value.items()[*step.index] : nullptr;
}

}  // namespace

void append_key(std::string& path, std::string_view key) {
  if (!key.empty() && key.find_first_of(path_punctuation) == std::string_view::npos) {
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

Result<const Json*> find_at_path(const Json& state, std::string_view path) {
  const Json* value = &state;
  for (std::string_view rest = path; !rest.empty();) {
    const std::size_t column = path.size() - rest.size() + 1;
    const std::optional<PathStep> step = take_step(rest, column == 1);
    if (!step) {
      return failure(
          {.code = "state.bad_path",
           .message = concat({"the path '", path, "' is not well formed at character ", column}),
           .remedy = "Write it like player.items[3].count, or keys[\"with.dot\"]."});
    }
    if (value != nullptr) value = follow(*value, *step);
  }
  return value;
}

}  // namespace tw
