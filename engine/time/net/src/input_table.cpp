#include "input_table.hpp"

#include <algorithm>

namespace tw::net {
namespace {

constexpr std::int64_t furthest_hint_ticks = max_rollback_ticks + max_input_delay_ticks;

}  // namespace

InputTable::InputTable(std::int64_t tick, std::span<const PlayerInput> controls,
                       std::optional<Replay> past)
    : past_(std::move(past)) {
  for (const PlayerInput& each : controls) seats_.push_back({.settled = {tick, each}});
}

std::int64_t InputTable::complete_tick() const {
  std::int64_t tick = last_possible_tick;
  for (const Seat& seat : seats_) tick = std::min(tick, seat.settled.last_tick());
  return tick;
}

TickInput InputTable::input_of(std::int64_t tick) const {
  if (past_ && tick <= past_->last_tick()) return past_->input_of(tick);
  TickInput input;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) fill_in(input, seat, tick);
  return input;
}

void InputTable::fill_in(TickInput& input, std::size_t seat, std::int64_t tick) const {
  const auto& [settled, hints] = seats_[seat];
  const SeatInput* known = nullptr;
  const PlayerInput* latest = &settled.newest();
  if (tick <= settled.last_tick()) {
    known = &settled.at(tick);
  } else if (own_ && seat == own_seat_) {
    if (tick >= own_->first_tick() && tick <= own_->last_tick()) known = &own_->at(tick);
  } else if (auto hint = hints.upper_bound(tick); hint != hints.begin()) {
    --hint;
    if (hint->first == tick) known = &hint->second;
    if (hint->first > settled.last_tick()) latest = &hint->second.controls;
  }

  PlayerInput& controls = input.players[seat];
  if (known == nullptr) {
    // What is held stays held, and what happens once does not happen again.
    controls = *latest;
    controls.pressed = 0;
    controls.motion_x = controls.motion_y = 0;
    return;
  }
  controls = known->controls;
  for (const std::vector<std::byte>& command : known->commands) {
    input.commands.push_back({.player = static_cast<std::uint8_t>(seat), .bytes = command});
  }
}

void InputTable::forget_before(std::int64_t tick) {
  if (past_ && tick > past_->last_tick()) past_.reset();
  if (own_) own_->forget_before(std::min(tick, seats_[own_seat_].settled.last_tick() + 1));
  for (auto& [settled, hints] : seats_) {
    settled.forget_before(tick);
    hints.erase(hints.begin(), hints.upper_bound(settled.last_tick()));
  }
}

void InputTable::take_seat(int seat, std::int64_t tick) {
  own_seat_ = static_cast<std::size_t>(seat);
  own_.emplace(tick - 1, PlayerInput{});
}

void InputTable::settle_own(std::int64_t tick) {
  if (!own_) return;
  InputStream& stream = seats_[own_seat_].settled;
  if (stream.last_tick() + 1 < own_->first_tick()) return;
  while (stream.last_tick() < std::min(tick, own_->last_tick())) {
    stream.push(own_->at(stream.last_tick() + 1));
  }
}

void InputTable::add_hint(const Run& run) {
  auto& [settled, hints] = at(run.seat);
  PlayerInput before;
  std::int64_t tick = run.first_tick;
  for (const std::string_view entry : run.entries) {
    ByteCursor in(entry);
    SeatInput input = take_entry(in, before);
    before = input.controls;
    if (tick > settled.last_tick() && tick <= settled.last_tick() + furthest_hint_ticks) {
      hints.emplace(tick, std::move(input));
    }
    ++tick;
  }
}

}  // namespace tw::net
