#include <algorithm>
#include <iterator>

#include <tickwork/timeline/watch.hpp>
#include <tickwork/timeline/writers.hpp>

namespace tw {
namespace {

const Json* value_or_null(const Json& state, std::string_view path) {
  return find_at_path(state, path).value_or(nullptr);
}

std::optional<Json> copy_if_present(const Json* value) {
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

/// Names what the deepest existing part of `path` does hold.
std::string suggest_path(const Json& state, std::string_view path) {
  std::size_t cut = path.size();
  const Json* parent = nullptr;
  while (parent == nullptr) {
    const std::size_t separator =
        cut == 0 ? std::string_view::npos : path.find_last_of(".[", cut - 1);
    cut = separator == std::string_view::npos ? 0 : separator;
    parent = cut == 0 ? &state : value_or_null(state, path.substr(0, cut));
  }
  std::vector<std::string_view> keys;
  for (const JsonMember& member : parent->members()) keys.push_back(member.key);
  const std::string_view rest = path.substr(cut == 0 ? 0 : cut + 1);
  const std::string where = cut == 0 ? "the state" : concat({"'", path.substr(0, cut), "'"});
  if (keys.empty()) return concat({"At the end, ", where, " was ", describe(*parent), "."});
  return concat({"In ", where, ": ", suggest_name(rest.substr(0, rest.find_first_of(".[")), keys),
                 " --state-at TICK shows every path."});
}

}  // namespace

Watch::Watch(std::vector<std::string> paths, Listener listener, Stepper* inner)
    : paths_(std::move(paths)),
      matched_(paths_.size()),
      listener_(std::move(listener)),
      inner_(inner) {}

Result<> Watch::step(World& world, const TickInput& input, Diagnostics& reports) {
  world.snapshot(before_);
  const Json old_state = state_along(world, paths_);
  Result<> stepped = inner_ != nullptr ? inner_->step(world, input, reports) : world.step(input);
  if (!stepped) return stepped;
  std::vector<WrittenField> changes = changes_between(old_state, state_along(world, paths_));
  if (changes.empty()) return {};

  std::ranges::move(world.take_reports(), std::back_inserter(reports));
  world.snapshot(after_);
  credit_writers(changes, find_writers(world, paths_of(changes), [&] {
                   world.restore(before_);
                   return world.step(input);
                 }));
  world.restore(after_);
  for (const WrittenField& change : changes) listener_(world.tick(), change);
  return {};
}

std::vector<WrittenField> Watch::changes_between(const Json& before, const Json& after) {
  std::vector<WrittenField> changes;
  for (std::size_t index = 0; index < paths_.size(); ++index) {
    const std::string& path = paths_[index];
    const Json* old_value = value_or_null(before, path);
    const Json* new_value = value_or_null(after, path);
    if (old_value == nullptr && new_value == nullptr) continue;
    matched_[index] = true;
    if (old_value == nullptr || new_value == nullptr) {
      changes.push_back({.values = {path, copy_if_present(old_value), copy_if_present(new_value)}});
      continue;
    }
    for (FieldDifference& below : diff_states(*old_value, *new_value)) {
      const bool needs_dot = !path.empty() && !below.path.empty() && below.path.front() != '[';
      below.path = concat({path, needs_dot ? "." : "", below.path});
      changes.push_back({.values = std::move(below)});
    }
  }
  return changes;
}

Diagnostics Watch::unmatched_paths(const World& world) const {
  Diagnostics warnings;
  for (std::size_t index = 0; index < paths_.size(); ++index) {
    if (matched_[index]) continue;
    warnings.push_back({.severity = Severity::warning,
                        .code = "watch.no_such_path",
                        .message = concat({"no tick had a value at '", paths_[index], "'"}),
                        .remedy = suggest_path(world.to_json(), paths_[index])});
  }
  return warnings;
}

}  // namespace tw
