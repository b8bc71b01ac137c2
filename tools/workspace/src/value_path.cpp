#include "value_path.hpp"

#include <algorithm>

#include "mistake.hpp"

namespace tw::editing {

ValuePath parse_value_path(std::string_view text) {
  ValuePath path;
  for (std::string_view rest = text; !rest.empty();) {
    std::optional<PathStep> step = path_syntax::take_step<std::string>(rest, path.empty());
    if (!step || path.size() == 32) {
      reject("authoring.bad_path", {"'", text, "' is not a path to a value"},
             R"(Write it like sprite.tint, position[0], or import["art/*.png"].mips)");
    }
    path.push_back(*std::move(step));
  }
  return path;
}

std::string to_text(std::span<const PathStep> path) {
  std::string text;
  for (const PathStep& step : path) {
    if (step.index) {
      text += concat({"[", *step.index, "]"});
    } else {
      path_syntax::append_key(text, step.key);
    }
  }
  return text;
}

bool overlap(std::span<const PathStep> first, std::span<const PathStep> second) {
  for (std::size_t at = 0; at < std::min(first.size(), second.size()); ++at) {
    if (first[at].key != second[at].key || first[at].index != second[at].index) return false;
  }
  return true;
}

const Json* value_at(const Json& root, std::span<const PathStep> path) {
  const Json* value = &root;
  for (const PathStep& step : path) {
    if (step.index) {
      value = *step.index < value->items().size() ? &value->at(*step.index) : nullptr;
    } else {
      value = value->find(step.key);
    }
    if (value == nullptr) break;
  }
  return value;
}

void set_at(Json& root, std::span<const PathStep> path, Json value, const Json* inherited) {
  Json* at = &root;
  for (std::size_t depth = 0; depth < path.size(); ++depth) {
    const PathStep& step = path[depth];
    if (at->is_null() && step.index) {
      const Json* list = inherited != nullptr ? value_at(*inherited, path.first(depth)) : nullptr;
      *at = list != nullptr && list->is_array() ? *list : Json::array();
    }
    if (at->is_null()) *at = Json::object();
    if (step.index ? !at->is_array() || *step.index > at->size() : !at->is_object()) {
      reject("authoring.bad_path",
             {"there is no '", to_text(path.first(depth + 1)), "' to set: '",
              to_text(path.first(depth)), "' is ", describe(*at),
              at->is_array() ? concat({" of ", at->size()}) : ""},
             "Set that as a whole.");
    }
    if (step.index) {
      at = *step.index == at->size() ? &at->push_back({}) : &at->at(*step.index);
    } else {
      at = at->contains(step.key) ? at->find(step.key) : &at->set(step.key, {});
    }
  }
  *at = std::move(value);
}

bool erase_at(Json& root, std::span<const PathStep> path) {
  if (path.empty() || value_at(root, path) == nullptr) return false;
  auto& holder = const_cast<Json&>(*value_at(root, path.first(path.size() - 1)));
  if (!path.back().index) return holder.erase(path.back().key);
  holder.erase_at(*path.back().index);
  return true;
}

}  // namespace tw::editing
