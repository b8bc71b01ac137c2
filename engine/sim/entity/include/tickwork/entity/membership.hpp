#pragma once

#include <cstdint>
#include <span>

#include <tickwork/entity/entity.hpp>

namespace tw {

/// A set of entities, and how its last update changed it. Each list is in the order of IDs, and is
/// good until the next update. Those that left may be dead.
class Membership {
public:
  [[nodiscard]] std::span<const Entity> members() const { return members_; }
  [[nodiscard]] std::span<const Entity> entered() const { return entered_; }
  [[nodiscard]] std::span<const Entity> left() const { return left_; }
  [[nodiscard]] bool contains(Entity entity) const;

  /// Sorts `members`, and compares it with the set so far.
  void replace(std::span<Entity> members);
  /// An update in which nothing changed.
  void keep();

  TW_FIELDS(members_, entered_, left_)

private:
  Vector<Entity> members_;
  Vector<Entity> entered_;
  Vector<Entity> left_;
};

}  // namespace tw
