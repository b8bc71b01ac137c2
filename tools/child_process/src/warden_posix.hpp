#pragma once

#include <sys/types.h>

// A program that is killed can stop nothing, and the kernel's signal for a parent's death does not
// reach grandchildren. So a small process waits for this one to go, and ends what it left running.

namespace tw::os {

/// The socket to the warden, which the first call starts. -1 if it cannot start.
[[nodiscard]] int warden_socket();

/// `target` is as `kill` takes it: negative for a process group. Safe between vfork and exec.
void tell_warden(int socket, pid_t target, bool is_running);

}  // namespace tw::os
