#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

namespace tw::bench {

/// One comparison. Smaller is better on both sides, and the target holds when
/// `ours / baseline <= at_most`. For "15 times faster", `at_most` is `1.0 / 15`. For a fixed limit,
/// the baseline is that limit.
struct Row {
  /// Empty for the benchmark's own row. A further row is shown as `benchmark/variant`.
  std::string variant;
  double ours = 0;
  double baseline = 0;
  std::string unit = "ns";
  /// What the baseline is: "virtual", "memcpy", "limit".
  std::string against;
  double at_most = 1;

  [[nodiscard]] double ratio() const { return ours / baseline; }
  /// False if either side was not measured.
  [[nodiscard]] bool holds() const { return ours > 0 && baseline > 0 && ratio() <= at_most; }
};

struct Report {
  std::vector<Row> rows;
  void add(Row row) { rows.push_back(std::move(row)); }
};

/// CPU time of this thread, which other programs disturb less than the wall clock.
double thread_time_ns();
/// For work done in child processes, or waiting on the disk.
double wall_time_ns();

struct Timing {
  /// Timed runs, of which the fastest counts. One more runs first, to warm the caches.
  int runs = 15;
  /// Calls of the body in each run. A run should last at least 100 microseconds.
  int calls = 1;
  double (*clock_ns)() = thread_time_ns;
};

/// Nanoseconds for one call of `body`.
template <class Body>
double best_ns(Body&& body, Timing timing = {}) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = -1; run < timing.runs; ++run) {
    const double start = timing.clock_ns();
    for (int call = 0; call < timing.calls; ++call) body();
    const double elapsed = timing.clock_ns() - start;
    if (run >= 0) best = std::min(best, elapsed / timing.calls);
  }
  return best;
}

struct Pair {
  double ours;
  double baseline;
};

/// Times the two in turns, so that a noisy moment cannot fall on one side alone.
template <class Ours, class Baseline>
Pair best_ns_in_turns(Ours&& ours, Baseline&& baseline, Timing timing = {}, int turns = 5) {
  Pair best{best_ns(ours, timing), best_ns(baseline, timing)};
  for (int turn = 1; turn < turns; ++turn) {
    best.ours = std::min(best.ours, best_ns(ours, timing));
    best.baseline = std::min(best.baseline, best_ns(baseline, timing));
  }
  return best;
}

/// Stops the optimiser from dropping the work that made `value`, or any earlier write to memory.
template <class Value>
void keep(const Value& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// Use TW_BENCH.
bool add_benchmark(const char* name, void (*run)(Report&));

}  // namespace tw::bench

/// Defines what `./dev bench name` runs. The body adds its rows to `report`.
#define TW_BENCH(name)                                       \
  static void tw_bench_##name(::tw::bench::Report& report);  \
  [[maybe_unused]] static const bool tw_bench_added_##name = \
      ::tw::bench::add_benchmark(#name, tw_bench_##name);    \
  static void tw_bench_##name(::tw::bench::Report& report)
