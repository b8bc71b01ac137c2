#pragma once

#include "call.hpp"

namespace tw::detail {

void run_pass(Runtime& runtime, std::size_t pass_index);

/// The update pass over the whole tree, parents first. `call` is the pass's own.
void update_all(Runtime& runtime, Call& call);
/// One process's turn in the update pass: a tick of its rest, or a visit.
void update_one(Runtime& runtime, Call& call, OrderEntry entry);

}  // namespace tw::detail
