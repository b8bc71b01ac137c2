#pragma once

#include <cstddef>

#include <tickwork/process/tree.hpp>
#include <tickwork/state/part.hpp>

namespace tw {

inline constexpr std::size_t max_passes = 16;

/// One walk of the tree in each tick. A world starts with "scheduled", "update", "fixed" and
/// "late". A pass that a game adds calls `on_pass(name)` on each initialised process that has it.
struct Pass {
  Name name;
  /// Passes of one phase run in the order in which they were added.
  Phase phase = Phase::update;
  TreeOrder order = TreeOrder::parents_first;
  Mask blocking = mask::disabled | mask::sleeping;
  /// The subtrees to walk, in this order. None means the whole tree, which is much the fastest.
  Vector<ProcessHandle> roots;

  TW_FIELDS(name, phase, order, blocking, roots)
};

/// Adds the pass, or replaces the one of that name. A built-in pass keeps its phase.
void set_pass(const Pass& pass);
/// A copy, to change and set again. Faults if there is none.
[[nodiscard]] Pass get_pass(Name name);

/// Adds flags to the blocking mask of every pass: `tw::block(tw::mask::pausable)` pauses a game.
/// It acts at once, on a pass under way too.
void block(Mask mask);
void unblock(Mask mask);
/// The blocking mask of the update pass. Views may ask.
[[nodiscard]] Mask blocking_mask();
/// Whether the update pass skips the process, for its own mask or an ancestor's.
[[nodiscard]] bool is_blocked(const ProcessBase& process);

}  // namespace tw
