#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tickwork/content/settings.hpp>
#include <tickwork/input/tick_input.hpp>

#include "packet.hpp"

// What is sent reliably. Each message's `fields` serves to write it and to read it. None holds
// world memory: state travels as a save or as JSON, and goes through the reader of such a file.

namespace tw::net {

inline constexpr std::uint32_t match_protocol = 1;
/// Stands for the seat of one who has none.
inline constexpr int no_seat = max_players;
inline constexpr std::size_t max_hashes_per_message = 256;
inline constexpr std::size_t max_state_text_bytes = std::size_t{16} << 20U;

/// A guest's first message.
struct Join {
  bool spectate = false;
  bool relay = false;
  std::uint64_t token = 0;          ///< From its earlier `Start`, if it is coming back.
  std::int64_t recording_tick = 0;  ///< Where its recording then begins.

  void fields(auto& wire) {
    wire.number(spectate, 1).number(relay, 1).number(token, UINT64_MAX).tick(recording_tick);
  }
};

struct Lobby {
  int seat = no_seat;
  int players = 0;
  int wanted_players = 0;

  void fields(auto& wire) {
    wire.number(seat, no_seat).number(players, max_players).number(wanted_players, max_players);
  }
};

struct Start {
  std::uint64_t match = 0;
  std::uint64_t token = 0;
  int number = 0;  ///< Tells spectators apart.
  int seat = no_seat;
  NetMode mode = NetMode::rollback;
  int window_ticks = 0;
  std::int64_t first_tick = 0;  ///< Of the whole match.
  std::int64_t end_tick = last_possible_tick;
  std::string replay;  ///< All that is confirmed so far.
  /// Each seat's input in the replay's last tick, from which entries go on.
  std::vector<PlayerInput> controls;

  void fields(auto& wire) {
    wire.number(match, UINT64_MAX).number(token, UINT64_MAX).number(number, INT32_MAX);
    wire.number(seat, no_seat).number(mode, 1).number(window_ticks, max_rollback_ticks);
    wire.tick(first_tick).tick(end_tick).text(replay, SIZE_MAX).list(controls, max_players);
  }
};

/// The guest's input counts from this tick on.
struct TakeSeat {
  std::int64_t tick = 0;

  void fields(auto& wire) { wire.tick(tick); }
};

/// Everyone saves and loads their world as soon as this tick is confirmed.
struct Reload {
  std::int64_t tick = 0;

  void fields(auto& wire) { wire.tick(tick); }
};

/// Where another guest can be reached, and a key that only the two are told.
struct Introduce {
  int seat = 0;
  std::string host;
  std::uint16_t port = 0;
  std::uint64_t key = 0;

  void fields(auto& wire) {
    wire.number(seat, no_seat - 1).text(host, 64).number(port, UINT16_MAX).number(key, UINT64_MAX);
  }
};

/// The first message from one guest to another.
struct Greet {
  int seat = 0;
  std::uint64_t key = 0;

  void fields(auto& wire) { wire.number(seat, no_seat - 1).number(key, UINT64_MAX); }
};

/// A line for people to read.
struct News {
  std::string text;

  void fields(auto& wire) { wire.text(text, 1024); }
};

/// A guest's hashes of consecutive confirmed ticks.
struct Hashes {
  std::int64_t first_tick = 0;
  std::vector<std::uint32_t> short_hashes;

  void fields(auto& wire) { wire.tick(first_tick).list(short_hashes, max_hashes_per_message); }
};

/// The host and one guest have different hashes.
struct Inquest {
  std::int64_t tick = 0;
  std::int64_t later_tick = 0;  ///< The next of which both should have kept a snapshot.
  int seat = no_seat;           ///< The guest's.
  bool yours = false;           ///< Whether the receiver is that guest.

  void fields(auto& wire) {
    wire.tick(tick).tick(later_tick).number(seat, no_seat).number(yours, 1);
  }
};

/// One side's declared state at an inquest's two ticks, as JSON. Either is empty if it is not
/// known.
struct Evidence {
  bool of_host = false;
  std::string state;
  std::string later_state;

  void fields(auto& wire) {
    wire.number(of_host, 1);
    wire.text(state, max_state_text_bytes).text(later_state, max_state_text_bytes);
  }
};

/// The guest has sent its last hash.
struct Done {
  void fields(auto& /*wire*/) {}
};

/// The match ends with this tick.
struct End {
  std::int64_t tick = 0;

  void fields(auto& wire) { wire.tick(tick); }
};

/// Part of a message that is too long to send whole.
struct Piece {
  bool last = false;
  std::string bytes;

  void fields(auto& wire) { wire.number(last, 1).text(bytes, SIZE_MAX); }
};

/// The order gives each its number on the wire.
using Message = std::variant<Join, Lobby, Start, TakeSeat, Reload, Introduce, Greet, News, Hashes,
                             Inquest, Evidence, Done, End, Piece>;

/// The message, or its pieces.
[[nodiscard]] std::vector<std::string> write_message(Message message);
[[nodiscard]] std::optional<Message> read_message(std::string_view bytes);

/// Reads one link's messages, and puts pieces together.
class Inbox {
public:
  /// Gives a `Piece` while the rest is to come. Empty for nonsense, or for more than `limit_bytes`
  /// of pieces.
  [[nodiscard]] std::optional<Message> take(std::string_view bytes, std::size_t limit_bytes);

private:
  std::string pieces_;
};

}  // namespace tw::net
