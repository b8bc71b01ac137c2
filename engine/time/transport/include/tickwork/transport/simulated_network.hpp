#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <tickwork/transport/bad_link.hpp>
#include <tickwork/transport/transport.hpp>

namespace tw {

/// A network and a clock inside one program. What it does depends only on its seed and on the calls
/// made to it. It must outlive its transports.
class SimulatedNetwork {
public:
  explicit SimulatedNetwork(std::uint64_t seed, const LinkConditions& conditions = {});
  ~SimulatedNetwork();
  SimulatedNetwork(const SimulatedNetwork&) = delete;
  SimulatedNetwork& operator=(const SimulatedNetwork&) = delete;

  /// A listening transport, whose host is any name. Destroying it is a crash: nobody is told. The
  /// address can then be opened again. Connecting to an address that is not open waits until it is.
  [[nodiscard]] std::unique_ptr<Transport> open(const NetAddress& address);

  [[nodiscard]] std::int64_t now_us() const;
  [[nodiscard]] NetClock clock() const;
  void advance(std::int64_t time_us);

  void set_conditions(const LinkConditions& conditions);
  /// While two hosts are parted, unreliable messages between them are lost and reliable ones wait.
  void set_parted(std::string_view first_host, std::string_view second_host, bool parted);
  /// The same between one host and all others.
  void set_isolated(std::string_view host, bool isolated);

  /// The bytes of all the messages that one host has sent to another.
  [[nodiscard]] std::uint64_t bytes_sent(std::string_view from_host,
                                         std::string_view to_host) const;
  /// Sees each message as it is sent.
  using Tap = std::function<void(const NetAddress& from, const NetAddress& to, std::string_view)>;
  void set_tap(Tap tap);

private:
  class Wires;
  class Endpoint;
  std::unique_ptr<Wires> wires_;
};

}  // namespace tw
