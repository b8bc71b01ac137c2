#include <cstring>

#include <tickwork/core/fault.hpp>
#include <tickwork/state/snapshot.hpp>
#include <tickwork/state/world_memory.hpp>

#include "memory_ledger.hpp"

namespace tw {

std::span<std::byte> Snapshot::overwrite(std::size_t size_bytes) {
  if (buffer_.size() < size_bytes) {
    // A world that is growing would otherwise need a new buffer on every tick.
    const std::size_t spare_bytes = buffer_.empty() ? 0 : size_bytes / 8;
    buffer_ = {};
    buffer_.resize(size_bytes + spare_bytes);
  }
  size_bytes_ = size_bytes;
  return {buffer_.data(), size_bytes};
}

// A snapshot is the memory below the top, less the inside of each free span. A span's header stays,
// so the copy that is being restored tells where the next gap is.

void WorldMemory::save(Snapshot& snapshot) const {
  const Ledger& books = ledger();
  std::size_t size_bytes = books.top_bytes;
  for (const FreeBlock* span = books.spans; span != nullptr; span = span->next) {
    size_bytes -= span->size_bytes - sizeof(FreeBlock);
  }
  std::byte* out = snapshot.overwrite(size_bytes).data();
  unpoison_all();
  const std::byte* from = space_.begin();
  for (FreeBlock* span = books.spans; span != nullptr; span = span->next) {
    const auto run_bytes = static_cast<std::size_t>(span->begin() - from) + sizeof(FreeBlock);
    std::memcpy(out, from, run_bytes);
    out += run_bytes;
    from = span->begin() + span->size_bytes;
  }
  std::memcpy(out, from, static_cast<std::size_t>(space_.begin() + books.top_bytes - from));
  poison_free_blocks();
}

void WorldMemory::restore(const Snapshot& snapshot) {
  Ledger saved;
  if (snapshot.size_bytes() >= sizeof(Ledger)) {
    std::memcpy(&saved, snapshot.bytes().data(), sizeof(Ledger));
  }
  if (saved.identity != identity_) {
    fail("snapshot.foreign", {"the snapshot is empty, or of another world"},
         {"A snapshot holds addresses. To move state between worlds, use a save."});
  }
  unpoison_all();
  const std::byte* in = snapshot.bytes().data();
  std::byte* to = space_.begin();
  for (FreeBlock* span = saved.spans; span != nullptr; span = span->next) {
    const auto run_bytes = static_cast<std::size_t>(span->begin() - to) + sizeof(FreeBlock);
    std::memcpy(to, in, run_bytes);
    in += run_bytes;
    to = span->begin() + span->size_bytes;
  }
  std::memcpy(to, in, static_cast<std::size_t>(space_.begin() + saved.top_bytes - to));
  poison_free_blocks();
}

void WorldMemory::scribble(std::uint8_t byte) {
  unpoison_all();
  std::memset(space_.begin(), byte, space_.committed_bytes());
}

}  // namespace tw
