#include <optional>
#include <string>

#include <tickwork/core/text.hpp>
#include <tickwork/state/diff.hpp>
#include <tickwork/state/path_syntax.hpp>

namespace tw {
namespace {

using PathStep = path_syntax::Step<std::string>;

const Json* follow(const Json& value, const PathStep& step) {
  if (!step.index) return value.find(step.key);
  return *step.index < value.items().size() ? &value.items()[*step.index] : nullptr;
}

}  // namespace

void append_key(std::string& path, std::string_view key) { path_syntax::append_key(path, key); }

Result<const Json*> find_at_path(const Json& state, std::string_view path) {
  const Json* value = &state;
  for (std::string_view rest = path; !rest.empty();) {
    const std::size_t column = path.size() - rest.size() + 1;
    const std::optional<PathStep> step = path_syntax::take_step<std::string>(rest, column == 1);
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
