#include "link_meter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <tickwork/transport/transport.hpp>

namespace tw::net {
namespace {

constexpr int remembered_samples = 32;
/// A peer that has gone quiet is not taken to run on for longer.
constexpr double longest_run_on_seconds = 0.1;
constexpr double longest_rtt_seconds = 3;

double in_seconds(std::int64_t time_us) { return static_cast<double>(time_us) / second_us; }

}  // namespace

Timing LinkMeter::stamp(std::int64_t now_us) {
  Timing timing{.sequence = next_sequence_++, .echo = static_cast<std::uint8_t>(newest_sequence_)};
  sent_us_[timing.sequence % sent_us_.size()] = now_us;
  if (heard_) {
    timing.held_ms = static_cast<std::uint8_t>(
        std::min<std::int64_t>((now_us - newest_us_) / millisecond_us, Timing::no_echo));
  }
  return timing;
}

bool LinkMeter::hear(const Packet& packet, std::int64_t now_us) {
  const Timing& timing = packet.timing;
  const int step = heard_ ? static_cast<std::int16_t>(timing.sequence - newest_sequence_) : 1;
  if (step <= 0) {
    if (step > -64) arrivals_ |= std::uint64_t{1} << static_cast<unsigned>(-step);
    return false;
  }
  arrivals_ = (step < 64 ? arrivals_ << static_cast<unsigned>(step) : 0) | 1U;
  // The newest sixteen may only be late.
  const double missing = std::popcount(~arrivals_ >> 16U) / 48.0;
  loss_ += (missing - loss_) / remembered_samples;
  heard_ = true;
  newest_sequence_ = timing.sequence;
  newest_us_ = now_us;
  newest_tick_ = packet.tick;

  if (timing.held_ms == Timing::no_echo) return true;
  const double sample =
      std::clamp(in_seconds(now_us - sent_us_[timing.echo] - (timing.held_ms * millisecond_us)),
                 0.0, longest_rtt_seconds);
  samples_ = std::min(samples_ + 1, remembered_samples);
  rtt_seconds_ += (sample - rtt_seconds_) / samples_;
  jitter_seconds_ += (std::abs(sample - rtt_seconds_) - jitter_seconds_) / samples_;
  return true;
}

double LinkMeter::far_tick(std::int64_t now_us, int tick_rate) const {
  const double run_on_seconds = std::min(in_seconds(now_us - newest_us_), longest_run_on_seconds);
  return static_cast<double>(newest_tick_) + (((rtt_seconds_ / 2) + run_on_seconds) * tick_rate);
}

}  // namespace tw::net
