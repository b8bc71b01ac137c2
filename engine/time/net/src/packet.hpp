#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What is sent unreliably, sixty times a second. The views in these point into the bytes that were
// read, or into the stream that is being sent.

namespace tw::net {

/// No tick on the wire is higher, so sums of a few cannot overflow.
inline constexpr std::int64_t last_possible_tick = std::int64_t{1} << 61U;
inline constexpr std::size_t max_run_entries = 1024;

/// One seat's entries for consecutive ticks.
struct Run {
  int seat = 0;
  std::int64_t first_tick = 0;
  std::vector<std::string_view> entries;

  [[nodiscard]] std::int64_t last_tick() const {
    return first_tick + static_cast<std::int64_t>(entries.size()) - 1;
  }
};

/// Lets each end measure the link.
struct Timing {
  static constexpr std::uint8_t no_echo = 255;

  std::uint16_t sequence = 0;
  std::uint8_t echo = 0;           ///< The low byte of the newest sequence that was received.
  std::uint8_t held_ms = no_echo;  ///< How long ago that was.
};

/// Between the host and a guest.
struct Packet {
  Timing timing;
  /// From a guest, its own. From the host, the players' average.
  std::int64_t tick = 0;
  /// How many `Reload` messages the host has sent. A guest that has had fewer must not use this.
  std::uint8_t reloads = 0;
  std::uint8_t advised_delay_ticks = 0;
  /// A bit for each of `acks` after which something is missing.
  std::uint8_t gaps = 0;
  /// The last tick received in order: from a guest, of each seat; from the host, of the guest's.
  std::vector<std::int64_t> acks;
  std::vector<Run> runs;
};

[[nodiscard]] std::string write_packet(const Packet& packet);
/// Empty unless all of it is well formed, each entry included.
[[nodiscard]] std::optional<Packet> read_packet(std::string_view bytes);

/// From one guest straight to another: its last few inputs. The first entry is a change from no
/// input, so each hint stands alone.
[[nodiscard]] std::string write_hint(const Run& run);
[[nodiscard]] std::optional<Run> read_hint(std::string_view bytes);

}  // namespace tw::net
