#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "entry.hpp"
#include "packet.hpp"

namespace tw::net {

/// One seat's inputs for consecutive ticks, of which the oldest are forgotten.
class InputStream {
public:
  /// Goes on from `tick`, in which the seat's input was `controls`.
  InputStream(std::int64_t tick, const PlayerInput& controls)
      : last_tick_(tick), newest_(controls) {}

  [[nodiscard]] std::int64_t first_tick() const { return last_tick_ + 1 - std::ssize(kept_); }
  [[nodiscard]] std::int64_t last_tick() const { return last_tick_; }
  [[nodiscard]] const PlayerInput& newest() const { return newest_; }
  [[nodiscard]] const SeatInput& at(std::int64_t tick) const { return kept(tick).input; }
  [[nodiscard]] std::string_view entry(std::int64_t tick) const { return kept(tick).entry; }

  void push(SeatInput input);
  void forget_before(std::int64_t tick);

private:
  struct Kept {
    SeatInput input;
    std::string entry;
  };

  [[nodiscard]] const Kept& kept(std::int64_t tick) const;

  std::int64_t last_tick_;
  PlayerInput newest_;
  std::deque<Kept> kept_;
};

/// Chooses what of a stream goes into each packet of one link. Every entry goes in three packets,
/// and in more while they are small, so that a loss seldom costs a round trip.
class StreamSender {
public:
  StreamSender() = default;
  explicit StreamSender(std::int64_t acked_tick) : acked_tick_(acked_tick) {
    sent_ticks_.fill(acked_tick);
  }

  [[nodiscard]] std::int64_t acked_tick() const { return acked_tick_; }
  void hear(std::int64_t acked_tick, bool gap);
  /// Adds to `runs`, unless the receiver has everything up to `last_tick`.
  void add_run(std::vector<Run>& runs, int seat, const InputStream& stream, std::int64_t last_tick);

private:
  std::int64_t acked_tick_ = 0;
  bool gap_ = false;
  std::array<std::int64_t, 3>
      sent_ticks_{};  ///< The last tick in each recent packet, oldest first.
};

/// Puts one stream's entries in order as they arrive, holding a bounded number of early ones.
class StreamReceiver {
public:
  void offer(const Run& run, const InputStream& stream);
  /// The input that follows the stream's last, if it has come.
  [[nodiscard]] std::optional<SeatInput> take_next(const InputStream& stream);
  /// Call it for each packet that is sent. True once waiting for the copies has not helped.
  [[nodiscard]] bool report_gap(const InputStream& stream);

private:
  std::map<std::int64_t, std::string> early_;
  std::size_t early_bytes_ = 0;
  std::int64_t highest_tick_ = 0;
  std::int64_t gap_tick_ = 0;
  int gap_packets_ = 0;
};

}  // namespace tw::net
