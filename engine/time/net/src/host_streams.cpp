#include <algorithm>
#include <cmath>

#include "host.hpp"

namespace tw::net {
namespace {

/// No honest guest is further ahead of its input that the host has than its window and its delay.
constexpr std::int64_t furthest_input_ticks = 256;
static_assert(furthest_input_ticks > max_rollback_ticks + max_input_delay_ticks + 1);

/// Each tick of input makes up for so much waiting, so a trickle does not hold a match for ever.
constexpr std::int64_t forgiven_us = second_us;

/// How long input takes over one link, on all but its worst days.
double crossing_seconds(const LinkMeter& meter) {
  constexpr double two_more_packets_seconds = 2.0 / 60;
  return (meter.rtt_seconds() / 2) + (2 * meter.jitter_seconds()) +
         (meter.loss() > 0.01 ? two_more_packets_seconds : 0);
}

}  // namespace

Result<> Host::take_packet(Member& member, const Packet& packet) {
  if (std::ssize(packet.acks) != inputs->seat_count()) {
    return failure(misbehaviour("a packet that made no sense"));
  }
  for (int seat = 0; seat < inputs->seat_count(); ++seat) {
    const auto index = static_cast<std::size_t>(seat);
    if (packet.acks[index] > inputs->settled(seat).last_tick()) {
      return failure(misbehaviour("saying that it had input that nobody has given"));
    }
    member.senders[index].hear(packet.acks[index], ((packet.gaps >> index) & 1U) != 0);
  }
  member.meter.hear(packet, now_us);
  if (member.standing == Standing::done) return {};
  for (const Run& run : packet.runs) {
    if (!member.first_tick || run.seat != member.seat) {
      return failure(misbehaviour("sending another player's input"));
    }
    const InputStream& stream = inputs->settled(run.seat);
    if (run.last_tick() > stream.last_tick() + furthest_input_ticks) {
      return failure(misbehaviour("sending input far in the future"));
    }
    member.receiver.offer(run, stream);
  }
  return settle_input(member).map([this] { fill_empty_seats(); });
}

Result<> Host::settle_input(Member& member) {
  if (!member.first_tick) return {};
  InputStream& stream = inputs->settled(member.seat);
  const std::int64_t limit_tick =
      std::min(end_tick, predictor->confirmed_tick() + furthest_input_ticks);
  while (stream.last_tick() < limit_tick) {
    std::optional<SeatInput> input = member.receiver.take_next(stream);
    if (!input) break;
    member.allowance.begin_tick();
    for (const std::vector<std::byte>& command : input->commands) {
      if (!member.allowance.spend(command)) return failure(misbehaviour("too many commands"));
    }
    stream.push(std::move(*input));
    if (!member.desync)
      member.overdue_us = std::max<std::int64_t>(member.overdue_us - forgiven_us, 0);
  }
  return {};
}

void Host::on_own_input() {
  inputs->settle_own(end_tick);
  fill_empty_seats();
}

void Host::fill_empty_seats() {
  std::optional<std::int64_t> slowest;
  std::int64_t furthest = reload_tick_;
  for (int seat = 0; seat < inputs->seat_count(); ++seat) {
    const std::int64_t tick = inputs->settled(seat).last_tick();
    furthest = std::max(furthest, tick);
    if (seat_at(seat).giving_input) slowest = std::min(slowest.value_or(tick), tick);
  }
  const std::int64_t goal = std::min(slowest.value_or(furthest), end_tick);
  for (int seat = 0; seat < inputs->seat_count(); ++seat) {
    InputStream& stream = inputs->settled(seat);
    while (!seat_at(seat).giving_input && stream.last_tick() < goal) stream.push({});
  }
}

std::int64_t Host::delivered_tick(const Member& member) const {
  std::int64_t tick = last_possible_tick;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    tick = std::min(tick, member.senders[seat].acked_tick());
  }
  return tick;
}

void Host::forget_delivered() {
  std::int64_t tick = predictor->confirmed_tick();
  for (const auto& [link, member] : members_) {
    if (member.standing >= Standing::started) tick = std::min(tick, delivered_tick(member));
  }
  inputs->forget_before(tick + 1);
}

bool Host::awaits_first_word() const {
  return std::ranges::any_of(members_, [](const auto& each) {
    return each.second.first_tick && !each.second.meter.heard();
  });
}

std::optional<double> Host::common_tick() const {
  return awaits_first_word() ? std::nullopt : std::optional(average_tick());
}

double Host::average_tick() const {
  const std::int64_t complete = inputs->complete_tick();
  double sum = report.seat ? static_cast<double>(predictor->tick()) : 0;
  int count = report.seat ? 1 : 0;
  for (const auto& [link, member] : members_) {
    if (!member.first_tick || *member.first_tick > complete + 1) continue;
    // What a guest claims may not drag the others far.
    sum += std::clamp(member.meter.far_tick(now_us, tick_rate()),
                      static_cast<double>(complete - max_input_delay_ticks),
                      static_cast<double>(complete + max_rollback_ticks));
    ++count;
  }
  return count > 0 ? std::max(sum / count, 0.0) : static_cast<double>(predictor->tick());
}

int Host::delay_for(const Member* member) const {
  double onward_seconds = 0;
  for (const auto& [link, other] : members_) {
    if (&other == member || !other.first_tick) continue;
    onward_seconds = std::max(onward_seconds, crossing_seconds(other.meter));
  }
  // Input waits for a frame at each end. A guest also needs the host to say that it has it.
  constexpr double frames_seconds = 2.0 / 60;
  const double own_seconds = member != nullptr ? crossing_seconds(member->meter) : 0;
  const double seconds = own_seconds + std::max(onward_seconds, own_seconds) + frames_seconds;
  return std::min(static_cast<int>(std::ceil(seconds * tick_rate())), max_input_delay_ticks);
}

void Host::send_packets() {
  if (awaits_first_word()) return;
  const std::int64_t tick = std::llround(average_tick());
  advised_delay_ticks = delay_for(nullptr);
  const LinkMeter* worst = nullptr;
  for (auto& [link, member] : members_) {
    // Until it is heard from, a guest may still be fetching the replay.
    if (member.standing != Standing::started || !member.meter.heard()) continue;
    Packet packet{.timing = member.meter.stamp(now_us),
                  .tick = tick,
                  .reloads = member.reloads,
                  .advised_delay_ticks = static_cast<std::uint8_t>(delay_for(&member))};
    for (int seat = 0; seat < inputs->seat_count(); ++seat) {
      const InputStream& stream = inputs->settled(seat);
      const bool own = member.first_tick && seat == member.seat;
      member.senders[static_cast<std::size_t>(seat)].add_run(
          packet.runs, seat, stream, own ? *member.first_tick - 1 : end_tick);
      if (!own) continue;
      packet.acks.push_back(stream.last_tick());
      packet.gaps = member.receiver.report_gap(stream) ? 1 : 0;
    }
    send(link, packet);
    if (worst == nullptr || member.meter.rtt_seconds() > worst->rtt_seconds())
      worst = &member.meter;
  }
  show_link(worst != nullptr ? *worst : LinkMeter());
}

}  // namespace tw::net
