#pragma once

#include <cstdint>
#include <vector>

#include <tickwork/transport/bad_link.hpp>

namespace tw {

/// Decides what a bad link does to each message.
class Mischance {
public:
  Mischance(const LinkConditions& conditions, std::uint64_t seed)
      : conditions_(conditions), state_(seed) {}

  void set_conditions(const LinkConditions& conditions) { conditions_ = conditions; }
  /// One for each copy that arrives.
  [[nodiscard]] std::vector<std::int64_t> unreliable_delays_us();
  [[nodiscard]] std::int64_t reliable_delay_us();

private:
  [[nodiscard]] double unit();
  [[nodiscard]] bool happens(double percent) { return unit() * 100 < percent; }
  [[nodiscard]] std::int64_t one_way_us();

  LinkConditions conditions_;
  std::uint64_t state_;
};

}  // namespace tw
