#include <array>

#include <tickwork/json/json.hpp>
#include <tickwork/process/handle.hpp>
#include <tickwork/state/value_reader.hpp>

#include "runtime.hpp"

namespace tw {

void detail::fail_dead_handle(ProcessHandle handle) {
  fail("process.dead_handle",
       {"the process ", handle.id, handle.alive() ? " is of another type" : " is dead"},
       {"A handle may have died across any co_await: check it with alive() or get()."}, {});
}

ProcessBase* ProcessHandle::get() const {
  detail::Node* node = detail::runtime().find(*this);
  return node != nullptr ? &detail::process_of(*node) : nullptr;
}

const ProcessBase* ProcessHandle::read() const {
  if (id == 0) return nullptr;
  const detail::Runtime* runtime = detail::viewed_runtime();
  const detail::Node* node = runtime != nullptr ? runtime->find(*this) : nullptr;
  return node != nullptr ? &detail::process_of(*node) : nullptr;
}

ProcessBase* ProcessHandle::operator->() const {
  ProcessBase* process = get();
  if (process == nullptr) detail::fail_dead_handle(*this);
  return process;
}

void ProcessHandle::kill() const {
  if (ProcessBase* process = get()) process->kill();
}

void ProcessHandle::tw_write(ValueWriter& writer) const {
  *this == ProcessHandle{} ? writer.null() : writer.write(std::array{id, generation});
}

void ProcessHandle::tw_read(ValueReader& reader, const Json& json) {
  std::array<std::uint32_t, 2> numbers{};
  if (!json.is_null()) reader.read(json, numbers);
  *this = {.id = numbers[0], .generation = numbers[1]};
}

}  // namespace tw
