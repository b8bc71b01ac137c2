#pragma once

#include "call.hpp"

namespace tw::detail {

inline constexpr int message_depth_limit = 32;

[[nodiscard]] inline Envelope new_envelope(const Runtime& runtime) {
  return {.sender = handle_of(running_node(runtime)), .tick = runtime.world->tick()};
}

void deliver_queue(Runtime& runtime);

}  // namespace tw::detail
