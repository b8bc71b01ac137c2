#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/content/content.hpp>
#include <tickwork/state/controls.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/random.hpp>

#include "poison.hpp"

namespace tw {
namespace {

using testing::HasSubstr;

enum class Mistake : std::uint8_t { none, heap, exception, assertion, greed };

struct Counter {
  int count = 0;
  Vector<int> history;
  Mistake mistake = Mistake::none;

  TW_FIELDS(count, history, mistake)

  void tw_phase(World& /*world*/, Phase phase) {
    if (phase != Phase::update) return;
    history.push_back(count += random("count").between(1, 6));
    if (mistake == Mistake::heap) kept_outside = std::make_unique<double>();
    if (mistake == Mistake::exception) throw std::out_of_range("no such thing");
    if (mistake == Mistake::greed) history.resize(history.size() * 1000);
    TW_ASSERT(mistake != Mistake::assertion, "count is ", count - count);
  }

  static inline std::unique_ptr<double> kept_outside;
};

std::string failure_after(Mistake mistake) {
  World world({.memory_bytes = 1U << 20U});
  world.part<Counter>().mistake = mistake;
  Result<> outcome;
  while (outcome && world.tick() < 5) outcome = world.step();
  return outcome ? "none" : to_string(outcome.error());
}

TEST(world, a_mistake_in_a_tick_is_an_error_that_says_when_and_what) {
  EXPECT_EQ(failure_after(Mistake::none), "none");
  EXPECT_THAT(failure_after(Mistake::heap), HasSubstr("tick 1: 8 bytes were taken from the heap"));
  EXPECT_THAT(failure_after(Mistake::exception),
              HasSubstr("tick 1: an exception was thrown: no such"));
  EXPECT_THAT(failure_after(Mistake::assertion),
              AllOf(HasSubstr("world_test.cpp:"), HasSubstr("count is 0")));
  EXPECT_THAT(failure_after(Mistake::greed),
              AllOf(HasSubstr("tick 2: the world is full"), HasSubstr("world_memory_mb")));
}

TEST(world, after_a_failed_tick_it_steps_only_once_restored) {
  World world;
  const Snapshot good = world.snapshot();
  world.part<Counter>().mistake = Mistake::assertion;
  EXPECT_FALSE(world.step());
  EXPECT_EQ(world.step().error().code, "world.broken");
  world.restore(good);
  EXPECT_TRUE(world.step());
  EXPECT_EQ(world.find_part<Counter>(), nullptr);
}

TEST(world, heap_use_can_be_counted_in_place_of_failing) {
  World world({.heap_policy = HeapPolicy::count});
  world.part<Counter>().mistake = Mistake::heap;
  EXPECT_TRUE(world.step());
  EXPECT_TRUE(world.step());
  EXPECT_EQ(world.heap_allocation_count(), 2);
}

TEST(world, its_json_loads_into_another_world_that_goes_on_alike) {
  World original({.seed = 9});
  original.part<Counter>().history = {1, 2};
  ASSERT_TRUE(original.step());
  World copy;
  ASSERT_TRUE(copy.load(original.to_json()));
  ASSERT_TRUE(original.step());
  EXPECT_NE(copy.hash(), original.hash());
  ASSERT_TRUE(copy.step());
  EXPECT_EQ(copy.hash(), original.hash());
  EXPECT_EQ(copy.load(Json::object()).error().code, "state.not_a_world");
  EXPECT_EQ(copy.hash(), original.hash());
}

TEST(world, refuses_the_snapshot_of_another) {
  World one;
  const World other;
  EXPECT_THROW(one.restore(other.snapshot()), Fault);
  EXPECT_THROW(one.restore(Snapshot()), Fault);
}

TEST(world, a_view_can_neither_draw_nor_allocate_in_it) {
  const World world;
  const ReadScope scope(world);
  EXPECT_THROW(static_cast<void>(random("loot")), Fault);
  const Vector<int> scratch(10);
  EXPECT_FALSE(world.memory().contains(scratch.data()));
}

TEST(world, keeps_a_hundred_reports_and_counts_the_rest) {
  World world;
  for (int count = 0; count < 103; ++count) world.report(Severity::warning, "test", {count});
  EXPECT_EQ(world.take_reports().back().message, "3 more were left out");
  EXPECT_THAT(world.take_reports(), testing::IsEmpty());
}

TEST(random_streams, a_draw_in_one_never_shifts_another) {
  const auto loot_after = [](std::uint64_t seed, int other_draw_count) {
    World world({.seed = seed});
    const WorldScope scope(world);
    for (int draw = 0; draw < other_draw_count; ++draw) random("sparks").next();
    return random("loot").next();
  };
  EXPECT_EQ(loot_after(1, 0), loot_after(1, 5));
  EXPECT_NE(loot_after(1, 0), loot_after(2, 0));
}

TEST(random_streams, give_the_published_sequence_and_cover_their_ranges_evenly) {
  EXPECT_EQ(Random(0).next(), 0xe220a8397b1dcdafULL);
  Random stream(1);
  std::array<int, 3> counts{};
  for (int draw = 0; draw < 30'000; ++draw) {
    ++counts.at(static_cast<std::size_t>(stream.between(-1, 1)) + 1);
    const float unit = stream.unit();
    ASSERT_TRUE(unit >= 0 && unit < 1);
  }
  EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Gt(9700), testing::Lt(10'300))));
  EXPECT_EQ(stream.between(INT32_MAX, INT32_MAX), INT32_MAX);
  EXPECT_THROW(stream.below(0), Fault);
}

TEST(controls, a_press_and_a_release_each_show_on_one_tick) {
  Content content;
  content.add_action({.name = "jump"});
  content.add_action({.name = "fire"});
  World world({.content = &content});
  const WorldScope scope(world);
  const auto after = [&](std::uint32_t held, std::uint32_t tapped) {
    TickInput input;
    input.players[1] = {.present = true, .held = held, .pressed = tapped};
    EXPECT_TRUE(world.step(input));
    const Controls second = controls(1);
    return concat({second.pressed("fire") ? "P" : "", second.held("fire") ? "H" : "",
                   second.released("fire") ? "R" : ""});
  };
  EXPECT_EQ(after(2, 0), "PH");
  EXPECT_EQ(after(2, 0), "H");
  EXPECT_EQ(after(0, 0), "R");
  EXPECT_EQ(after(0, 2), "PR");
  EXPECT_EQ(after(1, 0), "");
  EXPECT_FALSE(controls(0).present());
  EXPECT_THAT([] { return controls(1).held("fier"); },
              testing::ThrowsMessage<Fault>(HasSubstr("'fire'")));
}

struct Block {
  std::byte* begin;
  std::size_t size_bytes;
  std::byte fill;

  [[nodiscard]] bool intact() const {
    return std::count(begin, begin + size_bytes, fill) == static_cast<std::ptrdiff_t>(size_bytes);
  }
};

void churn(WorldMemory& memory, std::vector<Block>& blocks, Random& stream) {
  for (int step = 0; step < 40; ++step) {
    if (stream.below(200) < std::ssize(blocks)) {
      std::swap(stream.pick(blocks), blocks.back());
      ASSERT_TRUE(blocks.back().intact());
      memory.free(blocks.back().begin, blocks.back().size_bytes);
      blocks.pop_back();
      continue;
    }
    const int limit_bytes = 1 << stream.between(4, 16);
    const auto size_bytes = static_cast<std::size_t>(stream.below(limit_bytes));
    blocks.push_back({static_cast<std::byte*>(memory.allocate(size_bytes)), size_bytes,
                      static_cast<std::byte>(stream.next())});
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(blocks.back().begin) % WorldMemory::alignment, 0);
    std::fill_n(blocks.back().begin, size_bytes, blocks.back().fill);
  }
}

TEST(world_memory, blocks_never_overlap_and_survive_a_restore_over_scribbles) {
  WorldMemory memory(16U << 20U);
  const std::size_t empty_bytes = memory.live_bytes();
  std::vector<Block> blocks;
  Random stream(5);
  Snapshot snapshot;
  for (int round = 0; round < 60; ++round) {
    churn(memory, blocks, stream);
    memory.save(snapshot);
    std::vector<Block> abandoned = blocks;
    churn(memory, abandoned, stream);
    memory.scribble(0xee);
    memory.restore(snapshot);
  }
  for (const Block& block : blocks) {
    EXPECT_TRUE(block.intact());
    memory.free(block.begin, block.size_bytes);
  }
  EXPECT_EQ(memory.live_bytes(), empty_bytes);
}

TEST(world_memory, freed_spans_merge_and_stay_out_of_snapshots) {
  constexpr std::size_t span_bytes = 300'000;
  WorldMemory memory(1'000'000);
  const std::array spans{memory.allocate(span_bytes), memory.allocate(span_bytes),
                         memory.allocate(span_bytes)};
  static_cast<void>(memory.allocate(1));
  for (const std::size_t index : {0U, 2U, 1U}) memory.free(spans.at(index), span_bytes);
  Snapshot snapshot;
  memory.save(snapshot);
  EXPECT_LT(snapshot.size_bytes(), 3000);
  EXPECT_EQ(memory.allocate(3 * span_bytes), spans[0]);
}

TEST(world_memory, a_crowd_of_small_blocks_leaves_snapshots_when_it_is_freed) {
  WorldMemory memory(16U << 20U);
  std::vector<Block> blocks(20'000);
  Random stream(2);
  for (Block& block : blocks) {
    const auto size_bytes = static_cast<std::size_t>(stream.between(1, 8)) * 24;
    block = {static_cast<std::byte*>(memory.allocate(size_bytes)), size_bytes, std::byte{7}};
    std::fill_n(block.begin, size_bytes, block.fill);
  }
  Snapshot snapshot;
  memory.save(snapshot);
  const std::size_t crowded_bytes = snapshot.size_bytes();
  for (; blocks.size() > 100; blocks.pop_back())
    memory.free(blocks.back().begin, blocks.back().size_bytes);
  memory.save(snapshot);
  EXPECT_LT(snapshot.size_bytes(), crowded_bytes / 10);
  for (int round = 0; round < 20; ++round) churn(memory, blocks, stream);
  EXPECT_TRUE(std::ranges::all_of(blocks, &Block::intact));
}

#ifdef TW_ADDRESS_SANITIZER
TEST(world_memory, the_sanitizer_sees_what_is_free_after_a_restore_too) {
  WorldMemory memory(1U << 20U);
  void* kept = memory.allocate(64);
  void* freed = memory.allocate(64);
  memory.free(freed, 64);
  Snapshot snapshot;
  memory.save(snapshot);
  memory.free(kept, 64);
  EXPECT_TRUE(__asan_address_is_poisoned(kept));
  memory.restore(snapshot);
  EXPECT_FALSE(__asan_address_is_poisoned(kept));
  EXPECT_TRUE(__asan_address_is_poisoned(freed));
}
#endif

}  // namespace
}  // namespace tw
