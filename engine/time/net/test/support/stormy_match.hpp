#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>

#include <tickwork/net/simulated_match.hpp>

#include "tiny_game.hpp"

namespace tiny {

/// Random controls, and now and then a command, sometimes a long one.
class Commander final : public tw::SourcePlayer {
public:
  explicit Commander(std::uint64_t seed) : SourcePlayer(tw::random_input_for_seat), random_(seed) {}

  tw::SeatInput take_input(const tw::World& world, int seat) override {
    tw::SeatInput input = SourcePlayer::take_input(world, seat);
    if (random_.chance(0.03F)) {
      input.commands.emplace_back(random_.between(0, random_.chance(0.1F) ? 30'000 : 40));
    }
    return input;
  }

private:
  tw::Random random_;
};

/// What happened in many matches, to show that they were as rough as they are meant to be.
struct StormTotals {
  std::int64_t rollbacks = 0;
  int drops = 0;
  int late_joins = 0;
  int reconnections = 0;
  int reloads = 0;
};

/// One match whose players, rules, link and misfortunes all follow from a seed.
class StormyMatch {
public:
  StormyMatch(std::uint64_t seed, StormTotals& totals)
      : random_(seed), totals_(totals), match_(game(), seed, conditions()) {
    options_.players = random_.chance(0.05F) ? 8 : random_.between(2, 4);
    options_.ticks = random_.between(250, 450);
    options_.session.seed = seed;
    options_.network = {
        .mode = random_.chance(0.3F) ? tw::NetMode::lockstep : tw::NetMode::rollback,
        .rollback_ticks = random_.between(8, 30),
        .late_join = random_.chance(0.4F) ? tw::LateJoin::save : tw::LateJoin::replay,
        .timeout_seconds = timeout_frames / 60};
    const bool host_plays = random_.chance(0.85F);
    add(!host_plays);
    for (int seat = host_plays ? 1 : 0; seat < options_.players; ++seat) add(false);
  }

  /// Empty, or what went wrong.
  std::string play() {
    const auto all_began = [this] {
      return std::ranges::all_of(match_.peers(), [](Peer& peer) { return peer.match->session(); });
    };
    if (!match_.run_until(all_began, 600)) return "it never began";
    for (int left = random_.between(1, 5); left > 0; --left) plan_misfortune();
    for (int frame = 0; frame < 20'000; ++frame) {
      for (auto due = plans_.begin(); due != plans_.end() && due->first <= frame;) {
        due->second();
        due = plans_.erase(due);
      }
      match_.run_frame();
      if (std::ranges::none_of(match_.peers(), &Peer::running)) return judge();
    }
    return "it hung";
  }

private:
  using Peer = tw::SimulatedMatch::Peer;
  static constexpr int timeout_frames = 180;

  tw::LinkConditions conditions() {
    const double rtt_ms = random_.between(0, 200);
    return {.rtt_ms = rtt_ms,
            .jitter_ms = rtt_ms / random_.between(4, 20),
            .loss_percent = static_cast<double>(random_.between(0, 12)),
            .duplicate_percent = static_cast<double>(random_.between(0, 10)),
            .reorder_percent = static_cast<double>(random_.between(0, 10))};
  }

  Peer& add(bool spectate) {
    tw::MatchOptions options = options_;
    options.spectate = spectate;
    options.network.relay = random_.chance(0.2F);
    if (random_.chance(0.4F)) options.network.input_delay_ticks = random_.between(0, 8);
    Peer& peer = match_.add(options);
    peer.player = std::make_unique<Commander>(random_.next());
    return peer;
  }

  void plan_misfortune() {
    const int at = random_.below(200);
    const bool brief = random_.chance(0.5F);
    const int until = at + (brief ? random_.between(3, 40) : random_.between(170, 260));
    Peer& victim = match_[static_cast<std::size_t>(random_.between(1, peer_count() - 1))];
    const std::string other = match_[static_cast<std::size_t>(random_.below(peer_count()))].name;
    const auto for_a_while = [&](const std::function<void(bool)>& set) {
      plans_.emplace(at, [set] { set(true); });
      plans_.emplace(until, [set] { set(false); });
    };
    const int kind = random_.below(7);
    if (kind < 3 ? !brief : kind < 5) excused_.insert(victim.name);
    if (kind == 0) {
      for_a_while([this, &victim](bool on) { match_.network().set_isolated(victim.name, on); });
    } else if (kind == 1) {
      for_a_while(
          [this, &victim, other](bool on) { match_.network().set_parted(victim.name, other, on); });
    } else if (kind == 2) {
      Peer& stalled = brief && random_.chance(0.3F) ? match_[0] : victim;
      for_a_while([&stalled](bool on) { stalled.frozen = on; });
    } else if (kind == 3) {
      plans_.emplace(at, [&victim] { victim.crash(); });
      plans_.emplace(until, [this] { excused_.insert(add(false).name); });
    } else if (kind == 4) {
      plans_.emplace(at, [&victim] {
        if (victim.match) victim.match->leave();
      });
    } else {
      plans_.emplace(at, [this, kind] { excused_.insert(add(kind == 5).name); });
    }
  }

  [[nodiscard]] int peer_count() { return static_cast<int>(match_.peers().size()); }

  std::string judge() {
    const tw::Replay& record = match_[0].match->session()->recording();
    const auto offline = tw::Session::replay(game(), match_.files(), record);
    if (!offline || !(*offline)->seek(record.last_tick())) return "its replay does not play";
    if (record.start.tick > 0) ++totals_.reloads;
    for (Peer& peer : match_.peers()) {
      if (peer.match == nullptr) continue;
      count(peer);
      if (const std::string problem = judge(peer, record); !problem.empty()) {
        return tw::concat({"peer ", peer.name, ": ", problem});
      }
    }
    return "";
  }

  std::string judge(Peer& peer, const tw::Replay& hosts) {
    const tw::Result<>& outcome = peer.match->outcome();
    const bool excused = excused_.contains(peer.name);
    const std::set<std::string> excuses{"net.no_answer", "net.over", "net.full", "net.timeout"};
    if (peer.match->desync() ||
        (!outcome && !(excused && excuses.contains(outcome.error().code)))) {
      return outcome ? "it saw a desync" : to_string(outcome.error());
    }
    const tw::Session* session = peer.match->session();
    if (session == nullptr) return "";
    const std::int64_t tick = session->tick();
    const bool only_relays = peer.name == "0" && !peer.status().seat;
    if (!excused && !only_relays && tick != *options_.ticks) {
      return tw::concat({"it stopped at tick ", tick});
    }
    if (tick > hosts.last_tick()) return "it confirmed more than the host";
    if (tick <= hosts.start.tick) return "";
    const auto index = static_cast<std::size_t>(tick - hosts.start.tick - 1);
    const bool same = tw::short_hash(session->world().hash()) == hosts.short_hashes.at(index);
    return same ? "" : "its last hash is not the host's";
  }

  void count(Peer& peer) {
    totals_.rollbacks += peer.status().rollbacks;
    for (const tw::Diagnostic& note : peer.match->take_reports()) {
      if (note.message.ends_with("reconnecting") && peer.match->outcome()) ++totals_.reconnections;
      if (peer.name != "0") continue;
      if (note.message.find(" leaves in ") != std::string::npos) ++totals_.drops;
      if (note.message.find(" joins in ") != std::string::npos) ++totals_.late_joins;
    }
  }

  tw::Random random_;
  StormTotals& totals_;
  tw::SimulatedMatch match_;
  tw::MatchOptions options_;
  std::multimap<int, std::function<void()>> plans_;
  std::set<std::string> excused_;  ///< These may be lost, though only in honest ways.
};

/// As `StormyMatch::play`, and a fault is a problem too.
inline std::string play_stormy_match(std::uint64_t seed, StormTotals& totals) {
  try {
    return StormyMatch(seed, totals).play();
  } catch (const tw::Fault& fault) {
    return to_string(fault.diagnostic());
  }
}

}  // namespace tiny
