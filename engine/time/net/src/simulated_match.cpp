#include <algorithm>

#include <tickwork/net/simulated_match.hpp>

namespace tw {

void SimulatedMatch::Peer::crash() {
  match.reset();
  transport.reset();
}

std::unique_ptr<CheckedTransport> SimulatedMatch::open_transport(const std::string& name,
                                                                 int timeout_seconds) {
  return with_handshake(
      network_.open({name, 1}),
      {.identity = match_identity(game_.fingerprint), .timeout_us = timeout_seconds * second_us},
      network_.clock());
}

SimulatedMatch::Peer& SimulatedMatch::add(MatchOptions options) {
  const std::string name = concat({peers_.size()});
  Peer peer{.name = name,
            .transport = open_transport(name, options.network.timeout_seconds),
            .player = std::make_unique<SourcePlayer>(random_input_for_seat)};
  const MatchMeans means{game_, files_, *peer.transport, network_.clock()};
  Result<std::unique_ptr<Match>> match =
      peers_.empty() ? host_match(means, std::move(options))
                     : join_match(means, std::move(options), host_address());
  if (!match) throw Fault(match.error());
  peer.match = std::move(*match);
  return peers_.emplace_back(std::move(peer));
}

void SimulatedMatch::run_frame() {
  // Rounded up, so that a frame is never shorter than a tick at sixty a second.
  constexpr std::int64_t frame_us = (second_us + 59) / 60;
  const std::int64_t end_us = network_.now_us() + frame_us;
  for (Peer& peer : peers_) {
    if (peer.match && !peer.frozen) peer.match->update(*peer.player);
    network_.advance(frame_us / std::ssize(peers_));
  }
  network_.advance(end_us - network_.now_us());
}

bool SimulatedMatch::run_until(const std::function<bool()>& done, int most_frames) {
  for (; most_frames > 0 && !done(); --most_frames) run_frame();
  return done();
}

bool SimulatedMatch::run_to_end(int most_frames) {
  return run_until([this] { return std::ranges::none_of(peers_, &Peer::running); }, most_frames);
}

}  // namespace tw
