#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/model/change.hpp>

namespace tw::modelling {

struct PlanItem {
  std::uint64_t key = 0;  ///< Items with one key can stand in for each other.
  std::uint64_t id = 0;   ///< Settles which of them does.
  const Node* node = nullptr;
};

/// With repeated keys, the search for the fewest edits gives up past this many additions and
/// removals, where a move counts as one of each.
inline constexpr std::size_t exact_edit_limit = 256;

/// Appends the fewest removals, moves and additions that turn `before` into `after`, both of which
/// start at index `offset` of their list.
void plan_list(std::span<const PlanItem> before, std::span<const PlanItem> after,
               std::size_t offset, Vector<Edit>& edits);

}  // namespace tw::modelling
