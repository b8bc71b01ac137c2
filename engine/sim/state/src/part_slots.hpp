#pragma once

#include <cstddef>
#include <span>

#include <tickwork/state/part.hpp>

namespace tw::detail {

struct PartSlot {
  const CatalogueEntry* entry = nullptr;
  std::size_t slot = 0;

  [[nodiscard]] const PartType& part() const {
    return *static_cast<const PartType*>(entry->details);
  }
};

/// Every kind of part in the program, by `tw_order` and then by name.
[[nodiscard]] std::span<const PartSlot> part_slots();

/// Faults if some part found no slot.
void require_slot_for_every_part();

}  // namespace tw::detail
