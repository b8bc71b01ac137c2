#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/state/world_memory.hpp>

#include "memory_ledger.hpp"
#include "poison.hpp"

namespace tw {
namespace {

struct LivingMemories {
  std::mutex mutex;
  std::vector<WorldMemory*> all;
  std::uint64_t made_count = 0;
};

LivingMemories& living_memories() {
  // Never destroyed, as a static container may be freed during the program's exit.
  const AllowHeap allow;
  static auto* const living = new LivingMemories;
  return *living;
}

[[noreturn]] void fail_full(std::size_t wanted_bytes, std::size_t live_bytes,
                            std::size_t limit_bytes) {
  fail("world.full",
       {"the world is full: ", wanted_bytes, " more bytes were needed, and ", live_bytes,
        " of its ", limit_bytes, " are in use"},
       {"Raise world_memory_mb in project.json, or look for something that is made and never "
        "ended."},
       {});
}

}  // namespace

WorldMemory::WorldMemory(std::size_t limit_bytes)
    : space_(std::max(limit_bytes, sizeof(Ledger))), limit_bytes_(limit_bytes), identity_(0) {
  if (!space_.commit(sizeof(Ledger))) fail_full(sizeof(Ledger), 0, limit_bytes);
  LivingMemories& living = living_memories();
  const std::scoped_lock lock(living.mutex);
  identity_ = ++living.made_count;
  living.all.push_back(this);
  clear();
}

WorldMemory::~WorldMemory() {
  unpoison_all();
  LivingMemories& living = living_memories();
  const std::scoped_lock lock(living.mutex);
  std::erase(living.all, this);
}

WorldMemory* WorldMemory::holding(const void* address) {
  LivingMemories& living = living_memories();
  const std::scoped_lock lock(living.mutex);
  for (WorldMemory* memory : living.all) {
    if (memory->contains(address)) return memory;
  }
  return nullptr;
}

void WorldMemory::clear() {
  unpoison_all();
  ::new (space_.begin())
      Ledger{.identity = identity_, .top_bytes = sizeof(Ledger), .live_bytes = sizeof(Ledger)};
  poison_free_blocks();
}

std::size_t WorldMemory::live_bytes() const { return ledger().live_bytes; }

void* WorldMemory::allocate(std::size_t size_bytes) {
  Ledger& books = ledger();
  if (size_bytes > limit_bytes_) [[unlikely]]
    fail_full(size_bytes, books.live_bytes, limit_bytes_);
  const std::size_t block_bytes = block_size_for(size_bytes);
  std::byte* block = nullptr;
  if (block_bytes <= small_size_limit_bytes) {
    FreeBlock*& first = books.small_blocks[size_class_of(block_bytes)];
    if (first != nullptr) {
      block = first->begin();
      detail::unpoison(block, sizeof(FreeBlock));
      first = first->next;
      books.idle_bytes -= block_bytes;
      books.idle_after_gathering_bytes =
          std::min(books.idle_after_gathering_bytes, books.idle_bytes);
    }
  }
  if (block == nullptr) block = take_new_block(block_bytes);
  books.live_bytes += block_bytes;
  detail::poison(block, block_bytes);
  detail::unpoison(block, size_bytes);
  if (fill_) [[unlikely]]
    std::memset(block, *fill_, size_bytes);
  return block;
}

void WorldMemory::free(void* block, std::size_t size_bytes) noexcept {
  const std::size_t block_bytes = block_size_for(size_bytes);
  Ledger& books = ledger();
  books.live_bytes -= block_bytes;
  detail::unpoison(block, sizeof(FreeBlock));
  if (block_bytes > small_size_limit_bytes) {
    return_span(static_cast<std::byte*>(block), block_bytes);
    return;
  }
  FreeBlock*& first = books.small_blocks[size_class_of(block_bytes)];
  first = ::new (block) FreeBlock{.next = first, .size_bytes = block_bytes};
  detail::poison(block, block_bytes);
  books.idle_bytes += block_bytes;
  if (books.worth_gathering()) [[unlikely]]
    books.gather_idle_blocks(*this);
}

// Small blocks are cut a slab at a time, so that like objects lie together, and those that are
// whole cache lines start on one.
std::byte* WorldMemory::take_new_block(std::size_t block_bytes) {
  if (block_bytes > slab_block_limit_bytes) return take_span(block_bytes);
  const std::size_t count = slab_bytes / block_bytes / blocks_to_fill_lines * blocks_to_fill_lines;
  std::byte* slab = take_span(count * block_bytes);
  FreeBlock*& first = ledger().small_blocks[size_class_of(block_bytes)];
  for (std::size_t index = count - 1; index > 0; --index) {
    std::byte* block = slab + (index * block_bytes);
    detail::unpoison(block, sizeof(FreeBlock));
    first = ::new (block) FreeBlock{.next = first, .size_bytes = block_bytes};
    detail::poison(block, block_bytes);
  }
  ledger().idle_bytes += (count - 1) * block_bytes;
  return slab;
}

// A span's own header is never poisoned, so that its list can be walked.
std::byte* WorldMemory::take_span(std::size_t size_bytes) {
  Ledger& books = ledger();
  for (FreeBlock** link = &books.spans; *link != nullptr; link = &(*link)->next) {
    const FreeBlock span = **link;
    if (span.size_bytes < size_bytes) continue;
    std::byte* taken = (*link)->begin();
    *link = span.next;
    if (span.size_bytes > size_bytes) {
      detail::unpoison(taken + size_bytes, sizeof(FreeBlock));
      *link = ::new (taken + size_bytes)
          FreeBlock{.next = span.next, .size_bytes = span.size_bytes - size_bytes};
    }
    return taken;
  }
  const std::size_t committed_bytes = space_.committed_bytes();
  const std::size_t new_top_bytes = books.top_bytes + size_bytes;
  if (new_top_bytes > limit_bytes_ || !space_.commit(new_top_bytes)) {
    fail_full(size_bytes, books.live_bytes, limit_bytes_);
  }
  detail::poison(space_.begin() + committed_bytes, space_.committed_bytes() - committed_bytes);
  return space_.begin() + std::exchange(books.top_bytes, new_top_bytes);
}

void WorldMemory::return_span(std::byte* span, std::size_t size_bytes) {
  Ledger& books = ledger();
  FreeBlock** link = &books.spans;
  while (*link != nullptr && (*link)->begin() + (*link)->size_bytes < span) link = &(*link)->next;
  // `*link` now ends where the span begins, or lies after it.
  FreeBlock* next = *link;
  if (next != nullptr && next->begin() < span) {
    span = next->begin();
    size_bytes += next->size_bytes;
    next = next->next;
  }
  if (next != nullptr && next->begin() == span + size_bytes) {
    size_bytes += next->size_bytes;
    next = next->next;
  }
  detail::poison(span, size_bytes);
  if (span + size_bytes == space_.begin() + books.top_bytes) {
    books.top_bytes -= size_bytes;
    *link = nullptr;
    return;
  }
  detail::unpoison(span, sizeof(FreeBlock));
  *link = ::new (span) FreeBlock{.next = next, .size_bytes = size_bytes};
}

void WorldMemory::unpoison_all() const {
  detail::unpoison(space_.begin(), space_.committed_bytes());
}

void WorldMemory::poison_free_blocks() const {
  if constexpr (detail::poisons_memory) {
    const Ledger& books = ledger();
    detail::poison(space_.begin() + books.top_bytes, space_.committed_bytes() - books.top_bytes);
    for (FreeBlock* span = books.spans; span != nullptr; span = span->next) {
      detail::poison(span + 1, span->size_bytes - sizeof(FreeBlock));
    }
    for (FreeBlock* block : books.small_blocks) {
      while (block != nullptr) {
        const FreeBlock header = *block;
        detail::poison(block, header.size_bytes);
        block = header.next;
      }
    }
  }
}

}  // namespace tw
