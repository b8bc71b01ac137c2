#include <ctime>

#include <tickwork/bench/bench.hpp>

namespace tw::bench {
namespace {

double read_ns(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

}  // namespace

double thread_time_ns() { return read_ns(CLOCK_THREAD_CPUTIME_ID); }
double wall_time_ns() { return read_ns(CLOCK_MONOTONIC); }

}  // namespace tw::bench
