#include <array>
#include <cstdint>

#include "memory_ledger.hpp"
#include "poison.hpp"

namespace tw {
namespace {

// No slab is shorter, and a shorter span would cost a snapshot more to step over than to copy.
constexpr std::size_t shortest_gathered_bytes = slab_bytes / 2;

FreeBlock* merge_by_address(FreeBlock* left, FreeBlock* right) {
  FreeBlock* merged = nullptr;
  FreeBlock** link = &merged;
  while (left != nullptr && right != nullptr) {
    FreeBlock*& lower = left < right ? left : right;
    *link = lower;
    link = &lower->next;
    lower = lower->next;
  }
  *link = left != nullptr ? left : right;
  return merged;
}

/// A merge sort, in which `runs[n]` holds a sorted list of 2^n blocks, or none.
FreeBlock* sort_by_address(FreeBlock* blocks) {
  std::array<FreeBlock*, 48> runs{};
  while (blocks != nullptr) {
    detail::unpoison(blocks, sizeof(FreeBlock));
    FreeBlock* run = blocks;
    blocks = blocks->next;
    run->next = nullptr;
    std::size_t rank = 0;
    for (; runs[rank] != nullptr; runs[rank++] = nullptr) run = merge_by_address(runs[rank], run);
    runs[rank] = run;
  }
  for (FreeBlock* run : runs) blocks = merge_by_address(run, blocks);
  return blocks;
}

bool starts_a_line(const std::byte* address) {
  return reinterpret_cast<std::uintptr_t>(address) % line_bytes == 0;
}

/// The last of the adjacent blocks from `first` on that ends on a line, or null if none does.
FreeBlock* last_of_whole_lines(FreeBlock* first) {
  if (!starts_a_line(first->begin())) return nullptr;
  FreeBlock* last = nullptr;
  for (FreeBlock* block = first;; block = block->next) {
    const std::byte* end = block->begin() + block->size_bytes;
    if (starts_a_line(end)) last = block;
    if (block->next == nullptr || block->next->begin() != end) return last;
  }
}

}  // namespace

void WorldMemory::Ledger::gather_idle_blocks(WorldMemory& memory) {
  for (FreeBlock*& list : small_blocks) {
    list = sort_by_address(list);
    for (FreeBlock** link = &list; *link != nullptr;) {
      FreeBlock* first = *link;
      FreeBlock* last = last_of_whole_lines(first);
      if (last == nullptr) last = first;
      const auto run_bytes =
          static_cast<std::size_t>(last->begin() - first->begin()) + last->size_bytes;
      if (run_bytes < shortest_gathered_bytes) {
        link = &last->next;
        continue;
      }
      *link = last->next;
      idle_bytes -= run_bytes;
      memory.return_span(first->begin(), run_bytes);
    }
  }
  idle_after_gathering_bytes = idle_bytes;
  memory.unpoison_all();
  memory.poison_free_blocks();
}

}  // namespace tw
