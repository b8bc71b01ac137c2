#pragma once

#include "runtime.hpp"

// Keeps the flat order in step with the links and the masks.

namespace tw::detail {

[[nodiscard]] inline bool blocked_in(const Node& node, std::size_t pass_index) {
  return ((unsigned{node.blocked_passes} >> pass_index) & 1U) != 0;
}

/// Places what is new or moved, unless a pass is walking the order.
void settle_order(Runtime& runtime);
[[nodiscard]] bool order_is_settled(const Runtime& runtime);

/// Works out again which passes block each node of the branch.
void refresh_blocking(Runtime& runtime, Node& top);
/// After a change to any pass.
void refresh_all_blocking(Runtime& runtime);
void change_mask(Runtime& runtime, Node& node, Mask mask);

/// Has the update pass visit it at its next turn. The time that its wait has left is unchanged.
void wake(Node& node);
/// Update passes that it will sit out.
[[nodiscard]] std::uint32_t rest_ticks_of(const Node& node);

}  // namespace tw::detail
