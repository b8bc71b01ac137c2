#include "prefabs.hpp"

#include <algorithm>
#include <set>

#include <tickwork/core/text.hpp>
#include <tickwork/workspace/layers.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

/// As in the authoring service, which cannot name those beyond.
constexpr std::size_t max_inner_entities = 1000;

/// Gives an instance's entities the IDs that they have in the file that holds `node`.
void place_under(const Node& node, std::vector<ResolvedEntity>& entities) {
  const auto full = [&](const std::string& inner) {
    return concat({node.id, node.id.empty() || inner.empty() ? "" : "/", inner});
  };
  for (ResolvedEntity& entity : entities) {
    entity.id = full(entity.id);
    entity.parent = full(entity.parent);
  }
  entities.front().parent = node.parent != nullptr ? node.parent->id : "";
}

void apply_overrides(const Json& overrides, std::vector<ResolvedEntity>& entities) {
  std::set<std::string> dropped;
  for (ResolvedEntity& entity : std::span(entities).subspan(1)) {
    const Json* layer = overrides.find(entity.id);
    if (dropped.contains(entity.parent) || (layer != nullptr && !layer->is_object())) {
      dropped.insert(entity.id);
    } else if (layer != nullptr) {
      editing::merge_layer(entity.value, *layer, false);
    }
  }
  std::erase_if(entities,
                [&](const ResolvedEntity& entity) { return dropped.contains(entity.id); });
}

}  // namespace

const Prefabs::Instance& Prefabs::contents_of(const std::string& name) {
  // It stands empty while it is worked out, which ends a cycle that was typed by hand.
  const auto [entry, is_new] = known_.try_emplace(name, Instance{{.value = Json::object()}});
  const Document* prefab = is_new && !name.empty() ? find_(name) : nullptr;
  if (prefab == nullptr) return entry->second;
  Instance entities = instance_of(prefab->root());
  prefab->for_each([&](const Node& node) {
    if (entities.size() <= max_inner_entities)
      std::ranges::move(expand(node), std::back_inserter(entities));
  });
  for (ResolvedEntity& entity : entities) {
    for (const char* const key : {"id", "format", "$schema", "comment"}) entity.value.erase(key);
  }
  return entry->second = std::move(entities);
}

Prefabs::Instance Prefabs::instance_of(const Node& node) {
  Instance entities = contents_of(text_or(node.body, "prefab"));
  if (!node.body.is_object()) return entities;
  Json own = node.body;
  own.erase("overrides");
  editing::merge_layer(entities.front().value, std::move(own), false);
  if (const Json* overrides = node.body.find("overrides")) apply_overrides(*overrides, entities);
  return entities;
}

std::vector<ResolvedEntity> Prefabs::expand(const Node& node) {
  Instance entities = instance_of(node);
  place_under(node, entities);
  return entities;
}

}  // namespace tw::editor
