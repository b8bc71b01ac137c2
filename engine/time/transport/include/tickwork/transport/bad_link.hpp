#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include <tickwork/transport/transport.hpp>

namespace tw {

/// What happens to each message on its way out. With the same at both ends, a round trip takes
/// `rtt_ms`. A reliable message that is lost arrives a round trip later, and holds up those behind.
struct LinkConditions {
  double rtt_ms = 0;
  double jitter_ms = 0;  ///< Each message is up to this much early or late.
  double loss_percent = 0;
  double duplicate_percent = 0;
  double reorder_percent = 0;  ///< Held back for 20 to 60 ms more, so that others pass it.

  bool operator==(const LinkConditions&) const = default;
};

/// Reads "rtt=150,jitter=30,loss=10,duplicate=2,reorder=5", in which each part is optional. A
/// failure's message says what it should have been.
[[nodiscard]] Result<LinkConditions> parse_link_conditions(std::string_view text);

/// `inner`, made worse.
[[nodiscard]] std::unique_ptr<Transport> make_bad_link(std::unique_ptr<Transport> inner,
                                                       const LinkConditions& conditions,
                                                       NetClock clock, std::uint64_t seed);

}  // namespace tw
