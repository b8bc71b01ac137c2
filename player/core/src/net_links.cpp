#include "net_links.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include <tickwork/transport/enet_transport.hpp>

#include "net_flags.hpp"

namespace tw {

std::string password_of(const PlayerOptions& options) {
  const char* const inherited = std::getenv("TICKWORK_PASSWORD");
  return options.password.empty() && inherited != nullptr ? inherited : options.password;
}

Result<std::unique_ptr<CheckedTransport>> open_links(const Host& host, const NetIdentity& identity,
                                                     bool guest_listens) {
  const PlayerOptions& options = host.options;
  // One who joins a match on this machine opens nothing to the network.
  const bool local = options.join && options.join->is_loopback();
  Result<std::unique_ptr<Transport>> wire =
      open_enet_transport({.bind = options.host.value_or(NetAddress{local ? "127.0.0.1" : "", 0}),
                           .listen = options.host || guest_listens});
  if (!wire) return failure(wire.error());
  if (options.net_sim) {
    *wire =
        make_bad_link(std::move(*wire), *options.net_sim, steady_clock_us, unguessable_number());
  }
  return with_handshake(
      std::move(*wire),
      {.identity = identity,
       .password = password_of(options),
       .timeout_us = network_settings(options, host.content.settings).timeout_seconds * second_us},
      steady_clock_us);
}

void close_links(Transport& transport) {
  const std::int64_t deadline_us = steady_clock_us() + (2 * second_us);
  while (transport.closing() && steady_clock_us() < deadline_us) {
    if (!transport.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace tw
