#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <tickwork/core/address_space.hpp>
#include <tickwork/state/snapshot.hpp>

namespace tw {

/// One block of addresses that never moves, and holds its own allocator. Copying the block out and
/// back therefore restores every object in it, pointers and all.
class WorldMemory {
public:
  /// Every block is aligned to this, and sizes are rounded up to it. A block whose size is a
  /// multiple of 64 is aligned to that.
  static constexpr std::size_t alignment = 16;

  explicit WorldMemory(std::size_t limit_bytes);
  ~WorldMemory();
  WorldMemory(const WorldMemory&) = delete;
  WorldMemory& operator=(const WorldMemory&) = delete;

  /// Faults, naming the setting to raise, when the world is full.
  [[nodiscard]] void* allocate(std::size_t size_bytes);
  /// `size_bytes` is what `allocate` was given.
  void free(void* block, std::size_t size_bytes) noexcept;
  /// Forgets every block. No destructor runs.
  void clear();

  /// Reuses the snapshot's buffer when it is large enough.
  void save(Snapshot& snapshot) const;
  /// Faults if the snapshot is of another world.
  void restore(const Snapshot& snapshot);

  /// Sets the byte that new blocks hold. Two runs with different bytes expose uninitialised state.
  void fill_new_blocks_with(std::optional<std::uint8_t> byte) { fill_ = byte; }
  /// Overwrites everything, so that a test can show that `restore` leaves nothing out.
  void scribble(std::uint8_t byte);

  [[nodiscard]] bool contains(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) -
               reinterpret_cast<std::uintptr_t>(space_.begin()) <
           space_.size_bytes();
  }
  /// The memory that holds `address`, if any does. Takes a lock.
  [[nodiscard]] static WorldMemory* holding(const void* address);

  [[nodiscard]] std::size_t live_bytes() const;
  [[nodiscard]] std::size_t limit_bytes() const { return limit_bytes_; }

private:
  struct Ledger;

  [[nodiscard]] Ledger& ledger() const;
  [[nodiscard]] std::byte* take_new_block(std::size_t block_bytes);
  [[nodiscard]] std::byte* take_span(std::size_t size_bytes);
  void return_span(std::byte* span, std::size_t size_bytes);
  void poison_free_blocks() const;
  void unpoison_all() const;

  AddressSpace space_;
  std::size_t limit_bytes_;
  std::uint64_t identity_;
  std::optional<std::uint8_t> fill_;
};

}  // namespace tw
