#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/net/match.hpp>
#include <tickwork/transport/simulated_network.hpp>

namespace tw {

/// A whole match inside one program, on a simulated network, clock and disk: for tests and
/// benchmarks. The first peer is the host, and they are named "0", "1" and so on.
class SimulatedMatch {
public:
  struct Peer {
    std::string name;
    std::unique_ptr<CheckedTransport> transport;
    std::unique_ptr<Match> match;  ///< Null after a crash.
    /// Random input, unless it is replaced.
    std::unique_ptr<MatchPlayer> player;
    bool frozen = false;  ///< It is not updated.

    [[nodiscard]] const MatchStatus& status() const { return match->status(); }
    [[nodiscard]] bool running() const { return match && status().phase != MatchPhase::ended; }
    /// Stops it without a word to anyone.
    void crash();
  };

  /// `game` must outlive it.
  SimulatedMatch(const Game& game, std::uint64_t seed, const LinkConditions& conditions)
      : game_(game), network_(seed, conditions) {}

  /// The peer stays at this address. Faults if the game cannot be started.
  Peer& add(MatchOptions options);
  /// A checked link's end with no match behind it, for a test to speak through.
  [[nodiscard]] std::unique_ptr<CheckedTransport> open_transport(const std::string& name,
                                                                 int timeout_seconds);
  [[nodiscard]] static NetAddress host_address() { return {"0", 1}; }

  /// A sixtieth of a second, in which each peer is updated once, and each at its own moment.
  void run_frame();
  /// False if `done` is still false after so many frames.
  bool run_until(const std::function<bool()>& done, int most_frames);
  /// Until every peer has ended or crashed.
  bool run_to_end(int most_frames);

  [[nodiscard]] std::deque<Peer>& peers() { return peers_; }
  [[nodiscard]] Peer& operator[](std::size_t index) { return peers_.at(index); }
  [[nodiscard]] SimulatedNetwork& network() { return network_; }
  [[nodiscard]] FileSystem& files() { return files_; }

private:
  const Game& game_;
  SimulatedNetwork network_;
  MemoryFileSystem files_;
  std::deque<Peer> peers_;
};

}  // namespace tw
