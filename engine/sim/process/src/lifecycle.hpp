#pragma once

#include "runtime.hpp"

namespace tw::detail {

[[nodiscard]] const ProcessType& bucket_type();

/// Constructs a process in a slot that the caller has taken, and links it last under `parent`.
Node& make_node(Runtime& runtime, const ProcessType& type, ProcessHandle handle, Node* parent,
                Mask mask);

void end_branch(Runtime& runtime, Node& top, Ending ending);

void reap_dead_branches(Runtime& runtime);

/// Cleans up each dead branch in which no hook is running any more.
inline void reap(Runtime& runtime) {
  if (!runtime.dead_branches.empty()) [[unlikely]]
    reap_dead_branches(runtime);
}

void free_corpses(Runtime& runtime);

void drop_waiting_transition(Runtime& runtime, Node& node);
void drop_state_fields(Runtime& runtime, Node& node);

}  // namespace tw::detail
