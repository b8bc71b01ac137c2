#include <algorithm>
#include <cmath>

#include "host.hpp"

namespace tw::net {
namespace {

/// A late player gets its seat when it is this near the present, and this long to reach it, each
/// with a round trip more.
constexpr double near_enough_seconds = 1;
constexpr double seat_notice_seconds = 0.75;

}  // namespace

int Host::held_seats() const {
  return static_cast<int>(std::ranges::count(seats_, true, &Seat::held));
}

Result<> Host::admit(Member& member, const Join& join) {
  if (member.standing != Standing::unannounced) return failure(misbehaviour("joining twice"));
  if (patience_us_) return failure({.code = "net.over", .message = "the match is over"});
  if (begun() && options.network.late_join == LateJoin::off) {
    return failure({.code = "net.begun", .message = "the match has begun, and lets nobody in"});
  }
  if (Result<> placed = find_place(member, join); !placed) return placed;
  member.join = join;
  member.standing = Standing::waiting;
  if (!begun()) {
    tell(Severity::note, "net.news", name_of_seat(member.seat) + " is here");
    update_lobby();
  }
  return {};
}

Result<> Host::find_place(Member& member, const Join& join) {
  if (join.spectate) {
    const auto watching = std::ranges::count_if(members_, [](const auto& each) {
      return each.second.standing != Standing::unannounced && each.second.join.spectate;
    });
    if (watching < options.network.max_spectators) return {};
    return failure({.code = "net.full", .message = "the match has no room for a spectator"});
  }
  auto seat = join.token != 0 ? std::ranges::find(seats_, join.token, &Seat::token) : seats_.end();
  if (seat != seats_.end() && seat->held) {
    // It noticed first that its old link was dead.
    const auto old = std::ranges::find_if(
        members_, [&](const auto& each) { return each.second.seat == seat - seats_.begin(); });
    drop(old->first, {.code = "net.replaced", .message = "it connected again"});
  }
  if (seat == seats_.end()) seat = std::ranges::find(seats_, false, &Seat::held);
  if (seat == seats_.end()) {
    return failure({.code = "net.full",
                    .message = concat({"the match is full: the game takes ", seats_.size(),
                                       seats_.size() == 1 ? " player" : " players"}),
                    .remedy = "Join as a spectator, with --spectate."});
  }
  *seat = {.held = true, .token = unguessable_number() | 1U};
  member.seat = static_cast<int>(seat - seats_.begin());
  return {};
}

void Host::update_lobby() {
  report.players = held_seats();
  for (const auto& [link, member] : members_) {
    if (member.standing != Standing::waiting) continue;
    send(link, Lobby{member.seat, report.players, options.players});
  }
}

void Host::begin_now() {
  if (begun() || ended() || held_seats() == 0) return;
  inputs.emplace(first_tick_, std::vector<PlayerInput>(seats_.size()));
  report.phase = MatchPhase::playing;
  if (report.seat) {
    inputs->take_seat(*report.seat, first_tick_ + 1);
    seat_at(*report.seat).giving_input = true;
  }
  for (auto& [link, member] : members_) {
    if (member.standing != Standing::waiting) continue;
    start(member);
    if (member.seat != no_seat) give_seat(member, first_tick_ + 1);
  }
}

void Host::start_late(Member& member) {
  if (reload_tick_ > predictor->confirmed_tick() || patience_us_) return;
  const Replay& recording = predictor->session().recording();
  const LateJoin way = options.network.late_join;
  const std::int64_t long_ticks = std::int64_t{options.longest_catch_up_seconds} * tick_rate();
  const bool has_world =
      member.join.token != 0 && member.join.recording_tick >= recording.start.tick;
  const bool by_save =
      way == LateJoin::save || (way == LateJoin::automatic && recording.inputs.size() > long_ticks);
  const std::int64_t tick = inputs->complete_tick() + 1;
  if (!by_save || has_world || member.has_waited_for_save || tick >= end_tick) return start(member);

  // Nobody can have confirmed this tick, and no packet that lets them is used without the message.
  reload_tick_ = tick;
  predictor->plan_reload(tick);
  for (auto& [link, other] : members_) {
    other.has_waited_for_save = true;
    if (other.standing < Standing::started) continue;
    send(link, Reload{tick});
    ++other.reloads;
  }
}

void Host::start(Member& member) {
  const auto& controls = predictor->controls();
  send(member.link,
       Start{.match = match_,
             .token = member.seat != no_seat ? seat_at(member.seat).token : match_ | 1U,
             .number = member.seat != no_seat ? 0 : ++spectators_so_far_,
             .seat = member.seat,
             .mode = options.network.mode,
             .window_ticks = options.network.rollback_ticks,
             .first_tick = first_tick_,
             .end_tick = end_tick,
             .replay = encode_replay(predictor->session().recording()),
             .controls = {controls.begin(), controls.begin() + std::ssize(seats_)}});
  member.standing = Standing::started;
  member.senders.fill(StreamSender(predictor->confirmed_tick()));
  member.hashed_tick = first_tick_;
}

void Host::give_seat_if_near(Member& member) {
  if (member.seat == no_seat || member.first_tick || !member.meter.measured() || member.desync ||
      patience_us_) {
    return;
  }
  const double rtt_seconds = member.meter.rtt_seconds();
  const double present = average_tick();
  const double behind_ticks = present - member.meter.far_tick(now_us, tick_rate());
  if (behind_ticks > ((near_enough_seconds + rtt_seconds) * tick_rate()) + max_rollback_ticks)
    return;
  InputStream& stream = inputs->settled(member.seat);
  const std::int64_t tick = std::max<std::int64_t>(
      stream.last_tick() + 2,
      std::llround(present + ((seat_notice_seconds + rtt_seconds) * tick_rate())));
  if (tick > end_tick) return;
  while (stream.last_tick() < tick - 1) stream.push({});
  give_seat(member, tick);
  announce(concat({name_of_seat(member.seat), " joins in tick ", tick}));
}

void Host::give_seat(Member& member, std::int64_t tick) {
  member.first_tick = tick;
  seat_at(member.seat).giving_input = true;
  send(member.link, TakeSeat{tick});
  if (options.network.relay || member.join.relay || options.network.mode != NetMode::rollback) {
    return;
  }
  const NetAddress address = means.transport.address_of(member.link);
  for (const auto& [link, other] : members_) {
    if (link == member.link || !other.first_tick || other.join.relay) continue;
    const NetAddress other_address = means.transport.address_of(link);
    if (address.is_loopback() != other_address.is_loopback()) continue;
    const std::uint64_t key = unguessable_number();
    send(link, Introduce{member.seat, address.host, address.port, key});
    send(member.link, Introduce{other.seat, other_address.host, other_address.port, key});
  }
}

void Host::vacate(Member& member, std::string_view why) {
  if (member.seat == no_seat) return;
  const int seat = std::exchange(member.seat, no_seat);
  seat_at(seat).held = seat_at(seat).giving_input = false;
  expects_return_ = !why.empty();
  const std::string because = why.empty() ? "" : concat({": ", why});
  if (!begun()) {
    tell(Severity::note, "net.news", concat({name_of_seat(seat), " has gone", because}));
    return;
  }
  if (!member.first_tick) return;
  member.first_tick.reset();
  member.left_seat = seat;
  const std::int64_t tick = inputs->settled(seat).last_tick() + 1;
  if (tick <= end_tick && !patience_us_) {
    announce(concat({name_of_seat(seat), " leaves in tick ", tick, because}));
  }
}

void Host::drop(LinkId link, const Diagnostic& reason) {
  auto node = members_.extract(link);
  if (!node) return;
  Member& member = node.mapped();
  if (member.desync && !member.desync->complete()) close_case_of(member);
  if (member.seat == no_seat && reason.code == "net.misbehaved") {
    tell(Severity::note, "net.news", "one who had no seat is gone: " + reason.message);
  }
  vacate(member, reason.message);
  means.transport.refuse(link, reason);
  if (!begun()) update_lobby();
}

void Host::announce(std::string text) {
  for (const auto& [link, member] : members_) {
    if (member.standing == Standing::started) send(link, News{text});
  }
  tell(Severity::note, "net.news", std::move(text));
}

}  // namespace tw::net
