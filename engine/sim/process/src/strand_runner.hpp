#pragma once

#include <tickwork/process/wait_groups.hpp>

#include "runtime.hpp"

namespace tw::detail {

/// Null unless the strand waits for a `first` or an `all`.
[[nodiscard]] inline GroupWait* group_of(const Strand& strand) {
  const bool grouped = strand.wait != nullptr && strand.wait->kind >= WaitKind::first;
  return grouped ? static_cast<GroupWait*>(strand.wait) : nullptr;
}

/// What a coroutine leaves as it is if it awaits the next tick.
inline void wait_one_tick(Strand& strand) {
  strand.wait = nullptr;
  strand.ticks_left = 1;
  strand.signal = Signal::timed;
}

/// Lets one tick pass for the process's `code`, and resumes whatever is due.
void advance_code(Runtime& runtime, Node& node);
/// Goes on with a strand that has just suspended, through calls and returns, until it really waits.
void follow_signal(Runtime& runtime, Node& node, Strand& strand);
/// Hands the message to each wait that is open to it. True if there was one.
bool offer_to_waits(Strand& strand, const Message& message);

}  // namespace tw::detail
