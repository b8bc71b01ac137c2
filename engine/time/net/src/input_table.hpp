#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <tickwork/timeline/replay.hpp>

#include "input_stream.hpp"

namespace tw::net {

/// All that a peer knows of everyone's input: what the host has settled, and beyond that its own,
/// what other guests have hinted, and guesses.
class InputTable {
public:
  /// The streams go on from `tick`, one for each of `controls`. Earlier ticks come from `past`.
  InputTable(std::int64_t tick, std::span<const PlayerInput> controls,
             std::optional<Replay> past = {});

  [[nodiscard]] int seat_count() const { return static_cast<int>(seats_.size()); }
  [[nodiscard]] InputStream& settled(int seat) { return at(seat).settled; }
  /// The last tick that is settled for every seat.
  [[nodiscard]] std::int64_t complete_tick() const;
  /// Exact up to `complete_tick`, and the best guess after it.
  [[nodiscard]] TickInput input_of(std::int64_t tick) const;
  void forget_before(std::int64_t tick);

  /// This peer's input begins with `tick`, and the seat is empty in the tick before.
  void take_seat(int seat, std::int64_t tick);
  /// Null unless this peer has taken a seat.
  [[nodiscard]] InputStream* own() { return own_ ? &*own_ : nullptr; }
  /// The host has this peer's input up to `tick`.
  void settle_own(std::int64_t tick);

  /// Keeps what is of use for guessing: a hint never becomes settled input.
  void add_hint(const Run& run);

private:
  struct Seat {
    InputStream settled;
    std::map<std::int64_t, SeatInput> hints;
  };

  [[nodiscard]] Seat& at(int seat) { return seats_.at(static_cast<std::size_t>(seat)); }
  void fill_in(TickInput& input, std::size_t seat, std::int64_t tick) const;

  std::vector<Seat> seats_;
  std::optional<Replay> past_;
  std::optional<InputStream> own_;
  std::size_t own_seat_ = 0;
};

}  // namespace tw::net
