#include "instances.hpp"

#include <algorithm>
#include <set>

#include <tickwork/workspace/shape.hpp>

#include "mistake.hpp"

namespace tw::editing {
namespace {

/// As in the scene reader. It also ends the walk of a cycle that was typed by hand.
constexpr int max_prefab_depth = 16;
constexpr std::size_t max_inner_entities = 1000;

OpenFile* prefab_of(Library& library, const Node& node) {
  const std::string name = text_or(node.body, "prefab");
  return name.empty() ? nullptr : library.prefab(name);
}

std::optional<Json> effective_at(Library& library, const Target& target, int depth);

std::optional<Json> inherited_at(Library& library, const Target& target, int depth) {
  OpenFile* prefab = depth < max_prefab_depth ? prefab_of(library, *target.owner) : nullptr;
  const std::optional<Target> inside =
      prefab != nullptr ? locate(*prefab, target.inner) : std::nullopt;
  const bool is_root = inside && inside->inner.empty() && inside->owner->parent == nullptr;
  if (!inside || (is_root && !target.inner.empty())) {
    return target.inner.empty() ? std::optional(Json::object()) : std::nullopt;
  }
  std::optional<Json> given = effective_at(library, *inside, depth + 1);
  if (given) {
    for (const char* const key : {"id", "format", "$schema", "comment"}) given->erase(key);
  }
  return given;
}

std::optional<Json> effective_at(Library& library, const Target& target, int depth) {
  std::optional<Json> result = inherited_at(library, target, depth);
  Json own = target.own_layer();
  if (!result || !own.is_object()) return std::nullopt;
  own.erase("overrides");
  merge_layer(*result, std::move(own), false);
  return result;
}

void list_inside(Library& library, const Node& instance, const std::string& prefix, int depth,
                 std::vector<std::string>& paths) {
  const OpenFile* prefab = depth < max_prefab_depth ? prefab_of(library, instance) : nullptr;
  if (prefab == nullptr) return;
  for_each_node(prefab->document.root(), [&](const Node& node) {
    if (paths.size() >= max_inner_entities) return;
    if (!node.id.empty()) paths.push_back(prefix + node.id);
    list_inside(library, node, node.id.empty() ? prefix : concat({prefix, node.id, "/"}), depth + 1,
                paths);
  });
}

void merge_values(Json& base, Json layer, bool keeps_nulls) {
  if (!base.is_object() || !layer.is_object()) {
    base = std::move(layer);
    return;
  }
  for (JsonMember& member : layer.members()) {
    if (member.value.is_null() && !keeps_nulls) {
      base.erase(member.key);
    } else {
      merge_values(base.contains(member.key) ? base.at(member.key) : base.set(member.key, {}),
                   std::move(member.value), keeps_nulls);
    }
  }
}

Json merged_tags(const Json& base, const Json& layer, bool keeps_drops) {
  Json tags = base.is_array() ? base : Json::array();
  for (const Json& tag : layer.items()) {
    const std::string text = tag.is_string() ? tag.as_string() : "";
    const std::string name = text.substr(text.starts_with('-') ? 1 : 0);
    for (std::size_t at = tags.size(); at-- > 0;) {
      if (tags.at(at) == Json(name) || tags.at(at) == Json("-" + name)) tags.erase_at(at);
    }
    if (keeps_drops || text == name) tags.push_back(tag);
  }
  return tags;
}

}  // namespace

Json Target::own_layer() const {
  if (inner.empty()) return owner->body;
  const Json* overrides = owner->body.find("overrides");
  const Json* layer = overrides != nullptr ? overrides->find(inner) : nullptr;
  return layer != nullptr ? *layer : Json::object();
}

Json Target::body_with(Json layer) const {
  if (inner.empty()) return layer;
  Json body = owner->body;
  Json overrides = take_member(body, "overrides");
  if (!overrides.is_object()) overrides = Json::object();
  layer == Json::object() ? static_cast<void>(overrides.erase(inner))
                          : static_cast<void>(overrides.set(inner, std::move(layer)));
  if (overrides.size() > 0) body.set("overrides", std::move(overrides));
  return body;
}

std::optional<Target> locate(OpenFile& file, std::string_view entity) {
  const Document& document = file.document;
  const bool is_prefab = document.kind() == DocumentKind::prefab;
  const std::size_t slash = entity.find('/');
  const Node* owner = document.find(entity.substr(0, slash));
  if (owner != nullptr && (is_prefab || owner != &document.root())) {
    return Target{&file, owner,
                  std::string(slash == std::string_view::npos ? "" : entity.substr(slash + 1))};
  }
  // A prefab that extends another has that one's children as if they were its own.
  if (!is_prefab || !document.root().body.contains("prefab")) return std::nullopt;
  return Target{&file, &document.root(), std::string(entity)};
}

std::optional<Json> inherited_by(Library& library, const Target& target) {
  return inherited_at(library, target, 0);
}

std::optional<Json> effective(Library& library, const Target& target) {
  return effective_at(library, target, 0);
}

std::vector<std::string> inner_entities(Library& library, const Node& instance) {
  std::vector<std::string> paths;
  list_inside(library, instance, "", 0, paths);
  std::erase_if(paths, [&](const std::string& path) {
    return !effective(library, {nullptr, &instance, path});
  });
  return paths;
}

void refuse_cycle(Library& library, const OpenFile& file, OpenFile& prefab) {
  std::set<const OpenFile*> seen;
  const std::function<void(const OpenFile&, const std::string&)> visit =
      [&](const OpenFile& at, const std::string& chain) {
        if (&at == &file) {
          reject("scene.prefab_cycle", {"a prefab would contain itself: ", chain},
                 "Spawn one of them from code instead.");
        }
        if (!seen.insert(&at).second) return;
        for_each_node(at.document.root(), [&](const Node& node) {
          if (const OpenFile* inner = prefab_of(library, node))
            visit(*inner, concat({chain, " -> ", inner->path}));
        });
      };
  visit(prefab, concat({file.path, " -> ", prefab.path}));
}

void expand_shorthand(Json& layer) {
  if (Json* process = layer.find("process"); process != nullptr && process->is_string()) {
    *process = Json::object({{"type", *process}});
  }
  for (const char* const key : {"installers", "behaviours"}) {
    Json* names = layer.find(key);
    if (names == nullptr || !names->is_array() ||
        !std::ranges::all_of(names->items(), &Json::is_string))
      continue;
    Json spelt = Json::object();
    for (const Json& name : names->items()) spelt.set(name.as_string(), Json::object());
    *names = std::move(spelt);
  }
}

void merge_layer(Json& base, Json layer, bool keeps_nulls) {
  expand_shorthand(base);
  expand_shorthand(layer);
  const Json* process = layer.find("process");
  if (process != nullptr && process->contains("type") && base.contains("process") &&
      text_or(base.at("process"), "type", text_or(*process, "type")) != text_or(*process, "type")) {
    base.erase("process");
  }
  if (Json* tags = layer.find("tags")) {
    *tags = merged_tags(base.contains("tags") ? base.at("tags") : Json(), *tags, keeps_nulls);
  }
  merge_values(base, std::move(layer), keeps_nulls);
}

}  // namespace tw::editing
