#include "mischance.hpp"

#include <algorithm>

#include <tickwork/hash/hash.hpp>

namespace tw {

double Mischance::unit() {
  state_ = hash_combine(state_, 1);
  return static_cast<double>(state_ >> 11U) * 0x1p-53;
}

std::int64_t Mischance::one_way_us() {
  double delay_ms = (conditions_.rtt_ms / 2) + (conditions_.jitter_ms * ((2 * unit()) - 1));
  if (happens(conditions_.reorder_percent)) delay_ms += 20 + (40 * unit());
  return static_cast<std::int64_t>(std::max(delay_ms, 0.0) * millisecond_us);
}

std::vector<std::int64_t> Mischance::unreliable_delays_us() {
  if (happens(conditions_.loss_percent)) return {};
  std::vector<std::int64_t> delays{one_way_us()};
  if (happens(conditions_.duplicate_percent)) delays.push_back(one_way_us());
  return delays;
}

std::int64_t Mischance::reliable_delay_us() {
  // So many losses in a row take longer than any time-out.
  constexpr int most_losses = 1000;
  const double retry_ms = conditions_.rtt_ms + (2 * conditions_.jitter_ms) + 20;
  int losses = 0;
  while (losses < most_losses && happens(conditions_.loss_percent)) ++losses;
  return one_way_us() + static_cast<std::int64_t>(losses * retry_ms * millisecond_us);
}

}  // namespace tw
