#pragma once

#include "job.hpp"

namespace tw::build {

inline constexpr int worker_protocol = 1;
/// The most of a file that one message carries.
inline constexpr std::size_t transfer_bytes = std::size_t{1} << 20U;

/// Sends the project to the request's worker, has it packaged there, and publishes the result here.
void build_on_worker(Job& job);

}  // namespace tw::build
