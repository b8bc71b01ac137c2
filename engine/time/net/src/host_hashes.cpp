#include <algorithm>

#include "host.hpp"

namespace tw::net {
namespace {

/// The players are kept waiting for no more than this while a spectator's desync is studied.
constexpr std::int64_t most_ticks_for_a_spectator = 600;

std::int64_t last_tick_of(const Hashes& hashes) {
  return hashes.first_tick + std::ssize(hashes.short_hashes) - 1;
}

}  // namespace

void Host::on_confirmed(std::int64_t /*tick*/, std::uint32_t short_hash) {
  short_hashes_.push_back(short_hash);
}

Result<> Host::take_hashes(Member& member, Hashes hashes) {
  if (member.standing != Standing::started || hashes.short_hashes.empty() ||
      hashes.first_tick <= member.hashed_tick || last_tick_of(hashes) > inputs->complete_tick()) {
    return failure(misbehaviour("sending hashes of ticks that it cannot have run"));
  }
  member.hashed_tick = last_tick_of(hashes);
  if (member.desync || accused_ != 0) return {};
  member.unchecked.push_back(std::move(hashes));
  check_hashes(member);
  return {};
}

void Host::check_hashes(Member& member) {
  while (!member.unchecked.empty() &&
         last_tick_of(member.unchecked.front()) <= predictor->confirmed_tick()) {
    const Hashes hashes = std::move(member.unchecked.front());
    member.unchecked.pop_front();
    const auto own = short_hashes_.begin() + (hashes.first_tick - first_tick_ - 1);
    const auto other = std::mismatch(hashes.short_hashes.begin(), hashes.short_hashes.end(), own);
    if (other.first == hashes.short_hashes.end() || accused_ != 0) continue;
    member.unchecked.clear();
    open_case(member, {.tick = hashes.first_tick + (other.second - own),
                       .later_tick = last_tick_of(hashes),
                       .seat = member.first_tick ? member.seat : member.left_seat,
                       .yours = true});
  }
}

void Host::open_case(Member& member, const Inquest& inquest) {
  DesyncCase& desync = member.desync.emplace(DesyncCase{.inquest = inquest, .involved = true});
  if (inquest.seat == no_seat) desync.most_ticks = most_ticks_for_a_spectator;
  desync.add(desync.own_evidence(*predictor, true));
  member.overdue_us = 0;
  send(member.link, inquest);
  send(member.link, *desync.of_host);
  if (inquest.seat == no_seat) return;

  // There is no telling which of the two is right, so the match is over.
  accused_ = member.link;
  Inquest notice = inquest;
  notice.yours = false;
  for (const auto& [link, other] : members_) {
    if (link == member.link || other.standing < Standing::started || other.desync) continue;
    send(link, notice);
    send(link, *desync.of_host);
  }
  patience_us_.reset();
  stop_at(inputs->complete_tick(), 2 * timeout_us());
}

Result<> Host::take_evidence(Member& member, Evidence evidence) {
  if (!member.desync || member.desync->complete() || evidence.of_host) {
    return failure(misbehaviour("sending state that nobody asked for"));
  }
  member.desync->add(std::move(evidence));
  close_case_of(member);
  return {};
}

void Host::close_case_of(Member& member) {
  Diagnostic verdict = explain(*member.desync);
  if (member.link != accused_) {
    tell(Severity::warning, verdict.code, std::move(verdict.message));
    return;
  }
  fail(std::move(verdict));
  for (const auto& [link, other] : members_) {
    if (link == member.link || other.standing < Standing::started || other.desync) continue;
    send(link, member.desync->of_guest.value_or(Evidence{}));
  }
}

}  // namespace tw::net
