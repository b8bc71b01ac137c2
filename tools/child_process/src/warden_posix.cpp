#ifndef _WIN32

#include "warden_posix.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tw::os {
namespace {

struct WardenNote {
  pid_t target = 0;
  int is_running = 0;
};

/// The warden is forked from a program with threads, so it may not allocate.
using Wards = std::array<pid_t, 4096>;

/// Tools are killed at once, before another build can take their lock. A game may finish its files.
void end_wards(const Wards& wards) {
  for (const pid_t target : wards) {
    if (target != 0) ::kill(target, target < 0 ? SIGKILL : SIGTERM);
  }
  for (const pid_t target : wards) {
    if (target <= 0) continue;
    int glances_left = 250;
    while (::kill(target, 0) == 0 && --glances_left > 0) ::poll(nullptr, 0, 20);
    if (glances_left == 0) ::kill(target, SIGKILL);
  }
}

[[noreturn]] void be_warden(int socket) {
  sigset_t all;
  ::sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, nullptr);
  ::setsid();
  ::prctl(PR_SET_NAME, "child-warden");
  ::dup2(socket, 0);
  ::closefrom(1);
  Wards wards{};
  WardenNote note;
  while (::recv(0, &note, sizeof note, MSG_WAITALL) == sizeof note) {
    const auto slot = std::ranges::find(wards, note.is_running != 0 ? 0 : note.target);
    if (slot != wards.end()) *slot = note.is_running != 0 ? note.target : 0;
  }
  end_wards(wards);
  ::_exit(0);
}

}  // namespace

int warden_socket() {
  static std::mutex mutex;
  static int socket = -1;
  static pid_t owner = 0;
  const std::scoped_lock lock(mutex);
  if (owner == ::getpid()) return socket;
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return -1;
  const pid_t warden = ::fork();
  if (warden == 0) be_warden(ends[1]);
  ::close(ends[1]);
  if (warden < 0) {
    ::close(ends[0]);
    return -1;
  }
  owner = ::getpid();
  return socket = ends[0];
}

void tell_warden(int socket, pid_t target, bool is_running) {
  const WardenNote note{target, is_running ? 1 : 0};
  while (::send(socket, &note, sizeof note, MSG_NOSIGNAL) < 0 && errno == EINTR) {
  }
}

}  // namespace tw::os

#endif
