#include <tickwork/process/process.hpp>

#include "call.hpp"

namespace tw::detail {

// NOLINTNEXTLINE(*-new-delete-overloads): the sized form is the matching one.
void* Frame::operator new(std::size_t size_bytes) { return world().memory().allocate(size_bytes); }

void Frame::operator delete(void* frame, std::size_t size_bytes) noexcept {
  free_anywhere(frame, size_bytes);
}

void Go::begin(Strand& strand) const {
  if (running_node(runtime()) != &process_->tw_node) {
    fail("process.foreign_go", {"one process awaited another's go"},
         {"Use go_later to change another process's state."}, {});
  }
  strand.signal = Signal::leaving;
}

bool EndWait::await_ready() {
  ending = target.alive() ? Ending::timed_out : Ending::gone;
  return ending == Ending::gone || out_of_time();
}

void EndWait::begin(Strand& strand) {
  start(strand);
  link();
}

void EndWait::link() {
  unlink();
  const Runtime& current = runtime();
  Node* awaited = current.find(target);
  over = awaited == nullptr;
  ending = over ? Ending::gone : Ending::timed_out;
  if (awaited == nullptr) return;
  waiter = running_node(current);
  previous_link = &awaited->end_waits;
  next = std::exchange(awaited->end_waits, this);
  if (next != nullptr) next->previous_link = &next;
}

void EndWait::unlink() noexcept {
  if (previous_link == nullptr) return;
  *previous_link = next;
  if (next != nullptr) next->previous_link = previous_link;
  previous_link = nullptr;
}

std::uint64_t take_resume_point() { return std::exchange(runtime().resume_point, 0); }

bool take_arrival(Name wait) {
  std::uint64_t& awaited = runtime().awaited_arrival;
  if (awaited != wait.id()) return false;
  awaited = 0;
  return true;
}

}  // namespace tw::detail
