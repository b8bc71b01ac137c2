#pragma once

#include <cstdint>
#include <span>

#include <tickwork/entity/membership.hpp>
#include <tickwork/entity/query.hpp>

namespace tw {

/// A query that remembers its answer, and reports who entered and left:
///
///     tw::Filter wounded{tw::query(hurt).without(dying)};
///
/// As an entity's value it is updated each tick, before the late pass. As a field, call `update`.
class Filter {
public:
  Filter() = default;
  Filter(const detail::AnyQuery& query);

  /// Costs next to nothing unless some entity gained or lost one of its keys.
  void update();

  [[nodiscard]] std::span<const Entity> members() const { return set_.members(); }
  [[nodiscard]] std::span<const Entity> entered() const { return set_.entered(); }
  [[nodiscard]] std::span<const Entity> left() const { return set_.left(); }
  [[nodiscard]] bool contains(Entity entity) const { return set_.contains(entity); }

  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);
  static void tw_refresh(void* filter, std::uint32_t /*entity*/) {
    static_cast<Filter*>(filter)->update();
  }

private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  detail::QueryTerms terms_;
  Membership set_;
  std::uint64_t seen_changes_ = never;
};

}  // namespace tw
