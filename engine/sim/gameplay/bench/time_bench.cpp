#include <cstring>
#include <vector>

#include <tickwork/bench/bench.hpp>
#include <tickwork/hash/hash.hpp>

#include "crowd.hpp"

namespace tw::bench {
namespace {

Row in_microseconds(const char* variant, Pair pair, const char* against, double at_most) {
  return {.variant = variant,
          .ours = pair.ours / 1000,
          .baseline = pair.baseline / 1000,
          .unit = "us",
          .against = against,
          .at_most = at_most};
}

}  // namespace

TW_BENCH(snapshot) {
  Crowd crowd;
  const std::vector<std::byte> source(crowd.world.memory().live_bytes(), std::byte{1});
  std::vector<std::byte> target(source.size());
  const auto copy = [&] {
    std::memcpy(target.data(), source.data(), source.size());
    keep(target);
  };
  Snapshot taken;
  report.add(in_microseconds("", best_ns_in_turns([&] { crowd.world.snapshot(taken); }, copy),
                             "memcpy", 1.2));
  report.add(in_microseconds("restore", best_ns_in_turns([&] { crowd.world.restore(taken); }, copy),
                             "memcpy", 1.2));
}

TW_BENCH(hash) {
  Crowd crowd;
  StateHasher counting;
  crowd.world.hash(counting);
  const std::vector<std::byte> bytes(counting.total_bytes(), std::byte{1});
  report.add(in_microseconds("",
                             best_ns_in_turns([&] { keep(crowd.world.hash()); },
                                              [&] { keep(hash_bytes(bytes)); }, {.calls = 3}),
                             "XXH3", 3));
}

TW_BENCH(rollback) {
  Crowd crowd;
  const Snapshot confirmed = crowd.world.snapshot();
  const auto roll_back = [&] {
    crowd.world.restore(confirmed);
    for (int tick = 0; tick < 8; ++tick) crowd.step();
    keep(crowd.world.hash());
  };
  report.add(in_microseconds("", best_ns_in_turns(roll_back, [&] { crowd.step(); }, {.calls = 3}),
                             "a tick", 15));
}

}  // namespace tw::bench
