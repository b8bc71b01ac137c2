#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <tickwork/state/world_memory.hpp>

namespace tw {

// Blocks carry no header, since the caller gives the size back. Small ones are kept on a list for
// each size. Larger ones, called spans, merge with their neighbours and are left out of snapshots.
// Every span is whole cache lines, and starts on one.

inline constexpr std::size_t line_bytes = 64;
inline constexpr std::size_t blocks_to_fill_lines = line_bytes / WorldMemory::alignment;
inline constexpr std::size_t slab_bytes = 2048;
inline constexpr std::size_t slab_block_limit_bytes = slab_bytes / blocks_to_fill_lines;
inline constexpr std::size_t small_size_limit_bytes = 8192;
inline constexpr std::size_t slab_class_count = slab_block_limit_bytes / WorldMemory::alignment;
inline constexpr std::size_t size_class_count = slab_class_count + 16;

/// In a slab a multiple of 16; then one of four sizes in each doubling; then whole lines.
constexpr std::size_t block_size_for(std::size_t size_bytes) {
  if (size_bytes == 0) return WorldMemory::alignment;
  std::size_t step = WorldMemory::alignment;
  if (size_bytes > slab_block_limit_bytes) {
    step = size_bytes <= small_size_limit_bytes ? std::bit_floor(size_bytes - 1) / 4 : line_bytes;
  }
  return (size_bytes + step - 1) & ~(step - 1);
}

constexpr std::size_t size_class_of(std::size_t block_bytes) {
  if (block_bytes <= slab_block_limit_bytes) return (block_bytes / WorldMemory::alignment) - 1;
  const std::size_t floor = std::bit_floor(block_bytes - 1);
  const auto doublings = static_cast<std::size_t>(std::countr_zero(floor / slab_block_limit_bytes));
  return slab_class_count + (doublings * 4) + ((block_bytes - floor) / (floor / 4)) - 1;
}

static_assert(size_class_of(block_size_for(slab_block_limit_bytes + 1)) == slab_class_count);
static_assert(size_class_of(small_size_limit_bytes) == size_class_count - 1);

struct FreeBlock {
  FreeBlock* next;
  std::size_t size_bytes;

  [[nodiscard]] std::byte* begin() { return reinterpret_cast<std::byte*>(this); }
};

/// The allocator's own state, at the start of the memory that it manages.
struct alignas(line_bytes) WorldMemory::Ledger {
  std::uint64_t identity = 0;
  std::size_t top_bytes = 0;
  std::size_t live_bytes = 0;
  std::size_t idle_bytes = 0;  ///< On the lists of small blocks.
  std::size_t idle_after_gathering_bytes = 0;
  FreeBlock* spans = nullptr;  ///< In order of address.
  std::array<FreeBlock*, size_class_count> small_blocks{};

  /// After a crowd has died, its blocks would otherwise stay in every snapshot.
  [[nodiscard]] bool worth_gathering() const {
    constexpr std::size_t least_bytes = std::size_t{64} << 10U;
    return idle_bytes > (2 * idle_after_gathering_bytes) + least_bytes + (live_bytes / 32);
  }
  /// Turns each long run of idle blocks back into a span.
  void gather_idle_blocks(WorldMemory& memory);
};

inline WorldMemory::Ledger& WorldMemory::ledger() const {
  return *reinterpret_cast<Ledger*>(space_.begin());
}

}  // namespace tw
