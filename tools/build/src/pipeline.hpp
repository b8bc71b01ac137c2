#pragma once

#include "job.hpp"

namespace tw::build {

/// Does a job on this machine, with its own compiler or a cross compiler.
void build_here(Job& job);

/// Holds the project until the lock is destroyed. Waits for any other build of it.
[[nodiscard]] std::unique_ptr<FileLock> take_turn(Job& job);

}  // namespace tw::build
