#include "host.hpp"

#include <algorithm>

namespace tw::net {
namespace {

/// The host keeps input for a guest that is at most this far behind.
constexpr std::int64_t max_undelivered_ticks = 8192;
constexpr std::int64_t leaving_patience_us = 2 * second_us;

}  // namespace

Host::Host(const MatchMeans& given_means, MatchOptions given_options)
    : Peer(given_means, std::move(given_options)),
      seats_(static_cast<std::size_t>(
          std::max(options.players, means.game.content->settings.max_players))) {}

Result<> Host::open() {
  if (Result<> opened = open_session(options.spectate ? "host" : "player1"); !opened) return opened;
  first_tick_ = predictor->confirmed_tick();
  if (options.ticks) end_tick = first_tick_ + *options.ticks;
  if (!options.spectate) {
    report.seat = 0;
    seats_.front().held = true;
  }
  report.phase = MatchPhase::waiting;
  report.players = held_seats();
  report.wanted_players = options.players;
  return {};
}

void Host::handle(LinkEvent& event) {
  if (event.kind == LinkEvent::Kind::connected) {
    members_[event.link].link = event.link;
  } else if (event.kind == LinkEvent::Kind::disconnected) {
    drop(event.link, event.reason);
  } else if (const auto member = members_.find(event.link); member != members_.end()) {
    if (const Result<> heard = hear(member->second, event); !heard) drop(event.link, heard.error());
  }
}

Result<> Host::hear(Member& member, const LinkEvent& event) {
  if (event.delivery == LinkDelivery::unreliable) {
    const std::optional<Packet> packet = read_packet(event.bytes);
    if (packet && member.standing >= Standing::started) return take_packet(member, *packet);
    return failure(misbehaviour("a packet that made no sense"));
  }
  const std::size_t limit_bytes = member.desync ? (2 * max_state_text_bytes) + 64 : 0;
  if (std::optional<Message> message = member.inbox.take(event.bytes, limit_bytes)) {
    if (std::holds_alternative<Piece>(*message)) return {};
    if (const auto* join = std::get_if<Join>(&*message)) return admit(member, *join);
    if (auto* hashes = std::get_if<Hashes>(&*message))
      return take_hashes(member, std::move(*hashes));
    if (auto* evidence = std::get_if<Evidence>(&*message)) {
      return take_evidence(member, std::move(*evidence));
    }
    if (std::holds_alternative<Done>(*message) && member.standing == Standing::started) {
      member.standing = Standing::done;
      vacate(member, "");
      return {};
    }
  }
  return failure(misbehaviour("a message that made no sense"));
}

void Host::tend(std::int64_t elapsed_us) {
  if (!begun() && held_seats() >= options.players) begin_now();
  std::vector<std::pair<LinkId, Diagnostic>> leavers;
  for (auto& [link, member] : members_) {
    if (Result<> stays = tend_member(member, elapsed_us); !stays) {
      leavers.emplace_back(link, std::move(stays.error()));
    }
  }
  for (const auto& [link, reason] : leavers) drop(link, reason);
  if (!begun()) return;
  fill_empty_seats();
  forget_delivered();
  tend_ending(elapsed_us);
}

bool Host::holds_up_match(const Member& member) {
  if (!member.first_tick) return false;
  if (awaits_first_word()) return !member.meter.heard();
  const std::int64_t complete = inputs->complete_tick();
  // While the host itself is far behind, it is the one that holds the input up.
  return complete < end_tick && inputs->settled(member.seat).last_tick() == complete &&
         complete - predictor->confirmed_tick() < max_rollback_ticks + max_input_delay_ticks;
}

Result<> Host::tend_member(Member& member, std::int64_t elapsed_us) {
  bool awaited = member.standing == Standing::unannounced;
  if (member.standing == Standing::waiting && begun()) start_late(member);
  if (member.standing >= Standing::started) {
    if (Result<> settled = settle_input(member); !settled) return settled;
    check_hashes(member);
    give_seat_if_near(member);
    const std::int64_t complete = inputs->complete_tick();
    if (complete - delivered_tick(member) > max_undelivered_ticks) {
      return failure({.code = "net.too_slow", .message = "it fell too far behind the match"});
    }
    awaited = member.desync || holds_up_match(member);
  }
  member.overdue_us = awaited ? member.overdue_us + elapsed_us : 0;
  if (member.overdue_us > timeout_us()) {
    return failure({.code = "net.stalled",
                    .message = concat({"it kept the match waiting for ",
                                       options.network.timeout_seconds, " seconds"})});
  }
  if (member.standing == Standing::done && member.unchecked.empty() && !member.desync &&
      accused_ == 0) {
    return failure({.code = std::string(farewell_code), .message = "the match is over"});
  }
  return {};
}

void Host::stop_at(std::int64_t tick, std::int64_t patience_us) {
  patience_us_ = std::min(patience_us_.value_or(patience_us), patience_us);
  report.phase = MatchPhase::finishing;
  if (tick >= end_tick) return;
  end_tick = tick;
  for (const auto& [link, member] : members_) {
    if (member.standing == Standing::started) send(link, End{tick});
  }
}

void Host::leave() {
  if (ended()) return;
  if (begun()) return stop_at(inputs->complete_tick(), leaving_patience_us);
  for (const auto& member : std::exchange(members_, {})) {
    means.transport.refuse(member.first, {.code = "net.over", .message = "the host has left"});
  }
  end();
}

/// The others are still sent the input, so that they fail in the same tick and record it.
void Host::on_fault() { stop_at(inputs->complete_tick(), leaving_patience_us); }

void Host::tend_ending(std::int64_t elapsed_us) {
  const bool deserted = held_seats() == (report.seat ? 1 : 0);
  const bool had_others = options.players > 1 || !report.seat;
  deserted_us_ = deserted && had_others ? deserted_us_ + elapsed_us : 0;
  if ((options.end_when_deserted || !report.seat) &&
      deserted_us_ > (expects_return_ ? 2 * timeout_us() : 0)) {
    stop_at(inputs->complete_tick(), timeout_us());
  }
  const bool played = predictor->confirmed_tick() >= end_tick || predictor->session().broken();
  if (!played) return;
  if (!patience_us_) stop_at(end_tick, timeout_us());
  *patience_us_ -= elapsed_us;
  const bool anyone_playing = std::ranges::any_of(
      members_, [](const auto& each) { return each.second.standing >= Standing::started; });
  if (anyone_playing && *patience_us_ > 0) return;
  while (!members_.empty()) {
    drop(members_.begin()->first, {.code = "net.over", .message = "the match is over"});
  }
  end();
}

}  // namespace tw::net

tw::Result<std::unique_ptr<tw::Match>> tw::host_match(const MatchMeans& means,
                                                      MatchOptions options) {
  TW_ASSERT(options.players >= 1 && options.players <= max_players);
  auto host = std::make_unique<net::Host>(means, std::move(options));
  if (const Result<> opened = host->open(); !opened) return failure(opened.error());
  return host;
}
