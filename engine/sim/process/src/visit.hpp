#pragma once

#include "runtime.hpp"

// A process's turn in the update pass. The caller keeps the process valid with a `Call`.

namespace tw::detail {

inline constexpr std::size_t transitions_per_visit_limit = 32;

void visit(Runtime& runtime, Node& node);
/// The rest of a visit in which `code` has just been resumed.
void finish_visit(Runtime& runtime, Node& node);
/// After a visit: how many update passes it can sit out. They are taken off its wait.
[[nodiscard]] std::uint32_t plan_rest(Node& node);

/// Makes the state's coroutine, which first runs when a tick next passes for it.
void create_code(Node& node);
/// Runs the action or initialisation that is waiting.
void run_action(Runtime& runtime, Node& node);

}  // namespace tw::detail
