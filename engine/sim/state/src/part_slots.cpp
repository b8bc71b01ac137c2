#include "part_slots.hpp"

#include <array>
#include <utility>

#include <tickwork/core/fault.hpp>

namespace tw::detail {
namespace {

// Written only before `main`.
constinit std::array<PartSlot, max_parts> ordered_slots;
constinit std::size_t claimed_count = 0;
constinit bool slots_ran_out = false;

auto rank_of(const PartSlot& slot) { return std::pair(slot.part().order, slot.entry->name); }

}  // namespace

std::size_t claim_part_slot(const CatalogueEntry& entry) noexcept {
  if (claimed_count == max_parts) {
    slots_ran_out = true;
    return 0;
  }
  std::size_t at = claimed_count++;
  const PartSlot claimed{.entry = &entry, .slot = claimed_count};
  for (; at > 0 && rank_of(claimed) < rank_of(ordered_slots[at - 1]); --at) {
    ordered_slots[at] = ordered_slots[at - 1];
  }
  ordered_slots[at] = claimed;
  return claimed.slot;
}

std::span<const PartSlot> part_slots() { return std::span(ordered_slots).first(claimed_count); }

void require_slot_for_every_part() {
  if (slots_ran_out) {
    fail("world.too_many_parts", {"the game uses more than ", max_parts, " types as parts"},
         {"Gather some of the types given to tw::shared into one."});
  }
}

}  // namespace tw::detail
