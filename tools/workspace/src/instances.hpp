#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tickwork/workspace/layers.hpp>

#include "library.hpp"

// Entities as their prefabs make them.

namespace tw::editing {

/// An entity that a document can describe: one of its own, or one inside an instance.
struct Target {
  OpenFile* file = nullptr;
  const Node* owner = nullptr;
  std::string inner;  ///< Its key in the owner's overrides. Empty for the owner itself.

  /// What this document says of it. An empty object if that is nothing.
  [[nodiscard]] Json own_layer() const;
  /// The owner's body with that replaced.
  [[nodiscard]] Json body_with(Json layer) const;
};

/// "guard", "guard/turret", or empty text for a prefab's root. Only the owner must exist.
[[nodiscard]] std::optional<Target> locate(OpenFile& file, std::string_view entity);

/// What its prefabs give it. Nothing if they have no such entity.
[[nodiscard]] std::optional<Json> inherited_by(Library& library, const Target& target);
/// With its own layer on top. Nothing if it does not exist, or is dropped.
[[nodiscard]] std::optional<Json> effective(Library& library, const Target& target);
/// The paths, from the instance, of the entities inside this node's prefab.
[[nodiscard]] std::vector<std::string> inner_entities(Library& library, const Node& instance);

/// Rejects a prefab that would come to hold itself if `file` held an instance of it.
void refuse_cycle(Library& library, const OpenFile& file, OpenFile& prefab);

}  // namespace tw::editing
