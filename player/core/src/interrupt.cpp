#include <atomic>
#include <csignal>
#include <ctime>

#include "system.hpp"

namespace tw {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;
std::atomic<std::time_t> first_interrupt_time = 0;

/// A signal to a process group comes twice, directly and through tickwork. Only a later one
/// insists.
void note_interrupt(int number) {
  const std::time_t now = std::time(nullptr);
  if (interrupt_seen == 0) first_interrupt_time = now;
  interrupt_seen = 1;
  const bool insists = now - first_interrupt_time >= 2;
  std::signal(number, insists ? SIG_DFL : note_interrupt);
  if (insists) std::raise(number);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
#ifdef SIGBREAK
  std::signal(SIGBREAK, note_interrupt);
#endif
}

bool interrupted() { return interrupt_seen != 0; }

}  // namespace tw
