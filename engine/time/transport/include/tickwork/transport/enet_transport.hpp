#pragma once

#include <cstdint>
#include <memory>

#include <tickwork/transport/transport.hpp>

namespace tw {

struct EnetOptions {
  /// Port 0 lets the system choose.
  NetAddress bind;
  /// Whether others may connect. Without it, only those that this side connects to are heard.
  bool listen = false;
  int max_links = 64;
};

/// UDP over IPv4, through ENet. Looking up a name in `connect` is the one thing that may block.
[[nodiscard]] Result<std::unique_ptr<Transport>> open_enet_transport(const EnetOptions& options);

/// The machine's steady clock.
[[nodiscard]] std::int64_t steady_clock_us();

}  // namespace tw
