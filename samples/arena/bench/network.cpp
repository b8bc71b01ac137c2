// Four players of the arena on a bad link. Time is simulated, so the figures are the same anywhere.

#include <algorithm>
#include <stdexcept>

#include <tickwork/bench/bench.hpp>
#include <tickwork/gameplay/start_game.hpp>
#include <tickwork/net/simulated_match.hpp>
#include <tickwork/pack/load_content.hpp>

namespace {

constexpr int measured_seconds = 120;

struct Traffic {
  double busiest_link_kb = 0;  ///< A second, from one peer to another.
  double most_waiting_percent = 0;
};

Traffic play_four(const tw::NetworkSettings& network, std::string_view scene) {
  const tw::Content content = tw::load_content(TICKWORK_BINARY_DIR "/bin/arena.content").value();
  const tw::Game game{.content = &content,
                      .fingerprint = tw::fingerprint_of(content),
                      .start = [](tw::World& world, std::string_view name) {
                        return tw::start_game(world, tw::Name::intern(name));
                      }};
  tw::SimulatedMatch match(game, 1,
                           {.rtt_ms = 150,
                            .jitter_ms = 30,
                            .loss_percent = 10,
                            .duplicate_percent = 2,
                            .reorder_percent = 2});
  const std::int64_t ticks = std::int64_t{measured_seconds} * content.settings.tick_rate;
  for (int seat = 0; seat < 4; ++seat) {
    match.add({.network = network,
               .players = 4,
               .ticks = ticks,
               .session = {.seed = 1, .scene = std::string(scene)}});
  }
  if (!match.run_to_end(2 * measured_seconds * 60)) throw std::runtime_error("the match hung");

  Traffic traffic;
  for (const tw::SimulatedMatch::Peer& peer : match.peers()) {
    if (!peer.match->outcome()) throw std::runtime_error(to_string(peer.match->outcome().error()));
    const tw::MatchStatus& status = peer.status();
    traffic.most_waiting_percent =
        std::max(traffic.most_waiting_percent, 100.0 * static_cast<double>(status.waiting_frames) /
                                                   static_cast<double>(status.frames));
    for (const tw::SimulatedMatch::Peer& other : match.peers()) {
      const auto bytes = static_cast<double>(match.network().bytes_sent(peer.name, other.name));
      traffic.busiest_link_kb = std::max(traffic.busiest_link_kb, bytes / 1000 / measured_seconds);
    }
  }
  return traffic;
}

}  // namespace

TW_BENCH(bandwidth) {
  for (const auto& [variant, scene] : {std::pair("", ""), {"boss", "scenes/boss"}}) {
    report.add({.variant = variant,
                .ours = play_four({}, scene).busiest_link_kb,
                .baseline = 5,
                .unit = "KB/s",
                .against = "limit"});
  }
}

TW_BENCH(stalls) {
  // A row of zero counts as not measured, so no wait at all is shown as one.
  const double one_frame_percent = 100.0 / (measured_seconds * 60);
  for (const auto& [variant, mode] :
       {std::pair("", tw::NetMode::rollback), {"lockstep", tw::NetMode::lockstep}}) {
    report.add(
        {.variant = variant,
         .ours = std::max(play_four({.mode = mode}, "").most_waiting_percent, one_frame_percent),
         .baseline = 1,
         .unit = "%",
         .against = "limit"});
  }
}
