#include <csignal>

#include "system.hpp"

namespace tw {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

void note_interrupt(int number) {
  interrupt_seen = 1;
  std::signal(number, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
}

bool interrupted() { return interrupt_seen != 0; }

}  // namespace tw
