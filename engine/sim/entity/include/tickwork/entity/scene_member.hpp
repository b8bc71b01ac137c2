#pragma once

#include <tickwork/core/result.hpp>
#include <tickwork/entity/entity.hpp>
#include <tickwork/state/catalogue.hpp>

namespace tw::detail {

/// Lets scenes and prefabs give an entity one of the engine's own values, as a member: the key
/// "tw:body" becomes `"body": {...}`. Define it just after its key, in the same file.
class SceneMember {
public:
  /// Runs when the entity has its place and all such values, and before its installers. It checks
  /// the value and starts what that needs. An error is reported at the member's place in the file.
  using Placed = Result<> (*)(Entity entity);

  explicit SceneMember(const AnyKey& member_key, Placed on_placed = nullptr) noexcept;

  const AnyKey& key;
  Placed placed;

private:
  CatalogueEntry entry_;
};

}  // namespace tw::detail
