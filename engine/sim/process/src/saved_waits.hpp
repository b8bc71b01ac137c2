#pragma once

#include "runtime.hpp"

namespace tw::detail {

/// `rest_ticks` are those that the flat order holds of the wait.
void write_wait(ValueWriter& writer, const Strand& strand, std::uint32_t rest_ticks);

/// Makes the state's coroutines again, each at the named wait that `saved` gives, or at its top.
void restore_code(Runtime& runtime, Node& node, ValueReader& reader, const Json* saved);

}  // namespace tw::detail
