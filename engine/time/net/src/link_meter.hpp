#pragma once

#include <array>
#include <cstdint>

#include "packet.hpp"

namespace tw::net {

/// Measures one link from the packets that cross it, and follows the other side's tick.
class LinkMeter {
public:
  /// For the next packet to be sent.
  [[nodiscard]] Timing stamp(std::int64_t now_us);
  /// False for a packet that a later one has overtaken.
  bool hear(const Packet& packet, std::int64_t now_us);

  [[nodiscard]] bool heard() const { return heard_; }
  [[nodiscard]] bool measured() const { return samples_ > 0; }
  [[nodiscard]] double rtt_seconds() const { return rtt_seconds_; }
  [[nodiscard]] double jitter_seconds() const { return jitter_seconds_; }
  [[nodiscard]] double loss() const { return loss_; }
  /// Where the other side should be by now.
  [[nodiscard]] double far_tick(std::int64_t now_us, int tick_rate) const;

private:
  std::array<std::int64_t, 256> sent_us_{};
  std::uint16_t next_sequence_ = 0;
  bool heard_ = false;
  std::uint16_t newest_sequence_ = 0;
  std::int64_t newest_us_ = 0;
  std::int64_t newest_tick_ = 0;
  std::uint64_t arrivals_ = ~std::uint64_t{0};  ///< A bit for each recent sequence, newest lowest.
  double loss_ = 0;
  int samples_ = 0;
  double rtt_seconds_ = 0;
  double jitter_seconds_ = 0;
};

}  // namespace tw::net
