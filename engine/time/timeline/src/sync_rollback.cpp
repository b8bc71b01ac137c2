#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include <tickwork/timeline/sync_test.hpp>
#include <tickwork/timeline/writers.hpp>

#include "static_memory.hpp"

namespace tw {
namespace {

constexpr std::uint8_t usual_leftover = 0x00;
/// Odd, and about 0.75 as a float, so that it shows in whichever type reads it.
constexpr std::uint8_t other_leftover = 0x3f;

[[gnu::noinline]] void leave_on_stack(std::uint8_t leftover) {
  std::array<std::uint8_t, std::size_t{32} << 10U> area{};
  area.fill(leftover);
  // Without this the compiler would drop the array, which nothing reads.
  asm volatile("" : : "r"(area.data()) : "memory");
}

constexpr std::size_t stirred_size_count = 32;

std::size_t stirred_bytes(std::size_t index) { return (index + 1) * WorldMemory::alignment; }

/// For each size, whether the next two blocks would have come at rising addresses.
std::array<bool, stirred_size_count> rising_sizes(WorldMemory& memory) {
  // All are taken before any is freed, as a free may make the allocator reorder its lists.
  std::array<std::array<void*, 2>, stirred_size_count> pairs{};
  for (std::size_t index = 0; index < stirred_size_count; ++index) {
    for (void*& block : pairs[index]) block = memory.allocate(stirred_bytes(index));
  }
  std::array<bool, stirred_size_count> rising{};
  for (std::size_t index = 0; index < stirred_size_count; ++index) {
    rising[index] = std::less()(pairs[index][0], pairs[index][1]);
    for (void* block : pairs[index]) memory.free(block, stirred_bytes(index));
  }
  return rising;
}

/// Makes the allocator, which reuses the last freed first, hand out the next few blocks of each
/// small size the other way round.
void stir_addresses(WorldMemory& memory) {
  constexpr std::size_t room_needed_bytes = std::size_t{256} << 10U;
  if (memory.limit_bytes() - memory.live_bytes() < room_needed_bytes) return;
  const std::array rising = rising_sizes(memory);
  // No more than one slab holds, or the idle blocks of the second round would be gathered too.
  std::array<void*, 4> blocks{};
  // The first round may set off the gathering of idle blocks, which undoes it.
  for (int round = 0; round < 2; ++round) {
    for (std::size_t index = 0; index < stirred_size_count; ++index) {
      for (void*& block : blocks) block = memory.allocate(stirred_bytes(index));
      std::ranges::sort(blocks, std::less());
      if (!rising[index]) std::ranges::reverse(blocks);
      for (void* block : blocks) memory.free(block, stirred_bytes(index));
    }
  }
}

Result<> step_with_leftover(World& world, const TickInput& input, std::uint8_t leftover) {
  world.memory().fill_new_blocks_with(leftover);
  leave_on_stack(leftover);
  Result<> stepped = world.step(input);
  world.memory().fill_new_blocks_with(std::nullopt);
  return stepped;
}

Result<> step_disturbed(World& world, const TickInput& input) {
  stir_addresses(world.memory());
  return step_with_leftover(world, input, other_leftover);
}

Diagnostic sync_failure(const Divergence& divergence) {
  if (!divergence.statics.empty()) {
    return {.code = "sync.static_changed",
            .message = concat({"tick ", divergence.tick,
                               " changed state outside the world:", list_causes(divergence)}),
            .remedy =
                "A rewind, replay or save cannot restore a static. Make it a field of a "
                "process, or keep it in tw::shared<T>().",
            .place = {.file = divergence.statics.front().file}};
  }
  return {.code = "sync.differs",
          .message = concat({"tick ", divergence.tick,
                             " gave another state when it was repeated:", list_causes(divergence)}),
          .remedy =
              "Look there for a field with no initial value, an order that depends on "
              "addresses, or a value from outside the world."};
}

}  // namespace

Result<> RollbackTest::step(World& world, const TickInput& input, Diagnostics& /*reports*/) {
  world.snapshot(before_);
  copy_statics(statics_, statics_before_);
  Result<> first;
  {
    const ObserveWith unobserved(world, nullptr);
    first = step_disturbed(world, input);
  }
  const std::uint64_t first_hash = first ? world.hash() : 0;
  world.snapshot(after_first_);
  forget_reports(world);
  copy_statics(statics_, statics_between_);

  world.restore(before_);
  if (Result<> second = step_with_leftover(world, input, usual_leftover); !second) return second;
  if (!first) {
    first.error().message += ", but only in the first of the sync test's two runs of the tick";
    return first;
  }
  copy_statics(statics_, statics_after_);
  // A static that only the first run changed may just have been initialised.
  if (world.hash() == first_hash && statics_after_ == statics_between_) return {};
  divergences_.push_back(investigate(world, input));
  return failure(sync_failure(divergences_.back()));
}

Divergence RollbackTest::investigate(World& world, const TickInput& input) {
  const Snapshot after_second = world.snapshot();
  const Json second = world.to_json({.cosmetic = false});
  world.restore(after_first_);
  Divergence found{.tick = world.tick(),
                   .fields = differing_fields(world.to_json({.cosmetic = false}), second)};

  const auto repeat_first = [&] {
    put_back_plain_statics(statics_, statics_before_);
    world.restore(before_);
    return step_disturbed(world, input);
  };
  const auto repeat_second = [&] {
    put_back_plain_statics(statics_, statics_between_);
    world.restore(before_);
    return step_with_leftover(world, input, usual_leftover);
  };
  const std::vector<std::string> paths = paths_of(found.fields);
  credit_writers(found.fields, find_writers(world, paths, repeat_first));
  credit_writers(found.fields, find_writers(world, paths, repeat_second));
  found.statics =
      explain_static_changes(statics_, statics_before_, statics_between_, world, repeat_first);
  if (found.statics.empty()) {
    found.statics =
        explain_static_changes(statics_, statics_between_, statics_after_, world, repeat_second);
  }
  forget_reports(world);
  world.restore(after_second);
  return found;
}

}  // namespace tw
