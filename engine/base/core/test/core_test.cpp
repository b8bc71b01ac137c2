#include <array>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/address_space.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/core/log.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

TEST(text, numbers_take_their_shortest_exact_form) {
  EXPECT_EQ(concat({"at ", 0.1F, ' ', -3, ' ', UINT64_MAX, ' ', true}),
            "at 0.1 -3 18446744073709551615 true");
  EXPECT_EQ(to_hex(0xabc), "0000000000000abc");
}

TEST(text, only_a_close_name_is_suggested) {
  constexpr std::array<std::string_view, 3> names{"health", "height", "speed"};
  EXPECT_EQ(nearest_name("helth", names), "health");
  EXPECT_EQ(nearest_name("Speed", names), "speed");
  EXPECT_EQ(nearest_name("colour", names), "");
  EXPECT_THAT(suggest_name("colour", names), HasSubstr("speed"));
}

TEST(diagnostic, reads_like_a_compilers) {
  const Diagnostic problem{.code = "a.b", .message = "cause", .place = {"x.json", 2, 5}};
  EXPECT_EQ(to_string(problem), "x.json:2:5: error: cause [a.b]");
  EXPECT_TRUE(has_errors({&problem, 1}));
}

TEST(fault, an_assertion_names_its_condition_and_place) {
  const int health = -1;
  EXPECT_THAT([&] { TW_ASSERT(health >= 0, "it is ", health); },
              testing::ThrowsMessage<Fault>(
                  AllOf(HasSubstr("core_test.cpp"), HasSubstr("health >= 0: it is -1"))));
}

TEST(heap_watch, allowing_lifts_the_watch_for_its_scope) {
  struct Tally final : HeapWatcher {
    std::size_t total_bytes = 0;
    void on_heap_allocation(std::size_t size_bytes) noexcept override { total_bytes += size_bytes; }
  } tally;
  {
    const WatchHeap watch(&tally);
    {
      const AllowHeap allow;
      report_heap_allocation(1);
    }
    report_heap_allocation(20);
  }
  report_heap_allocation(300);
  EXPECT_EQ(tally.total_bytes, 20);
}

TEST(log, goes_to_the_sink) {
  static std::string heard;
  const LogSink outer =
      set_log_sink([](Severity /*severity*/, std::string_view line) { heard = line; });
  log(Severity::note, {"wave ", 3});
  set_log_sink(outer);
  EXPECT_EQ(heard, "wave 3");
}

TEST(address_space, commits_zeroed_pages_up_to_its_size) {
  AddressSpace space(1U << 20U);
  ASSERT_TRUE(space.commit(300'000));
  EXPECT_EQ(space.begin()[299'999], std::byte{0});
  EXPECT_FALSE(space.commit(space.size_bytes() + 1));
}

}  // namespace
}  // namespace tw
